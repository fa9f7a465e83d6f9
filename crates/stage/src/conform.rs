//! Lays the files out as the schema says.

use std::sync::Arc;

use milepost_ingest::{cell, numbers};
use milepost_model::{
    Arrange, Kind, Role, Stamp,
    plan::{BySlot, DiscountUnit, FileSchema, Plan, Schema, Slot},
};
use milepost_store::{field::Field, file_rows::CodedSegment, ordering, packed::NONE, texts::Texts};
use milepost_vocabulary::is_no;

use crate::{
    key_space::KeySpace,
    row_orders,
    rows::{PAGE_BITS, Stage, StagedFile, StagedSegment},
    source::SourceFile,
    surrogates,
};

/// By slot, the shared code for each of a file's own codes, where the two differ.
type Recoding = BySlot<Option<Vec<u32>>>;

/// Needs the plan's schema, and each extract's table and family. `sources` are in the schema's order.
pub fn conform(sources: &[SourceFile], plan: &Plan) -> Stage {
    let schema = &plan.schema;
    let mut spaces: BySlot<Option<KeySpace>> =
        schema.slots().map(|slot| schema.holds_text(slot).then(KeySpace::default)).collect();
    let mut stage = Stage {
        files: sources
            .iter()
            .zip(&schema.files)
            .map(|(source, file)| staged(source, file, plan))
            .collect(),
        segments: Vec::new(),
        pages: Vec::new(),
        texts: BySlot::default(),
        product_ranks: Vec::new(),
        unknown_date_keys: Vec::new(),
    };

    // Coding in the order of loading leaves every code as it was when a file is added.
    let mut by_load: Vec<usize> = (0..sources.len()).collect();
    by_load.arrange_by_key(|&file| sources[file].id);
    for file in by_load {
        let recoding = recode(&stage.files[file], &mut spaces);
        add_segments(&mut stage, file, &recoding);
    }

    read_cancel_flags(&mut stage);
    surrogates::resolve_dates(&mut stage);
    fill_in_keys(&mut stage, schema, spaces);
    file_sales_under_months(&mut stage);
    stage
}

fn staged(source: &SourceFile, schema: &FileSchema, plan: &Plan) -> StagedFile {
    let extract = plan.extracts.get(schema.extract);
    StagedFile {
        id: source.id,
        name: source.place.name.clone(),
        rows: source.rows.clone(),
        kind: schema.kind,
        extract: schema.extract,
        columns: schema.columns.clone(),
        join_slot: schema.join_slot,
        names_lines: schema.names_lines,
        table: extract.table,
        family: extract.family,
        recency: 0,
        discount: DiscountUnit::default(),
        has_subtotals: false,
        repeats_order_fields: schema.columns[Slot::TOTAL].is_some(),
        shares_total: source.rows.mapping.has(&Role::OrderAmount),
    }
}

fn recode(file: &StagedFile, spaces: &mut BySlot<Option<KeySpace>>) -> Recoding {
    let codes = |(slot, column): (Slot, &Option<usize>)| {
        let (texts, space) = (&file.rows.dictionaries[(*column)?], spaces[slot].as_mut()?);
        if slot == Slot::CURRENCY { Some(currency_codes(texts, space)) } else { space.add(texts) }
    };
    file.columns.iter().map(codes).collect()
}

/// `eur`, `EUR` and `€` are one currency.
fn currency_codes(texts: &Arc<Texts>, space: &mut KeySpace) -> Vec<u32> {
    let name = |text: &str| numbers::currency_named(text).map_or(text.to_uppercase(), String::from);
    let names: Vec<String> = texts.iter().map(name).collect();
    let code = |name: &String| {
        // Beside `SEK` alone, `kr` can only mean that.
        let mut meant =
            numbers::codes_of_sign(name).iter().filter(|&code| names.iter().any(|it| it == code));
        let name = if let (Some(only), None) = (meant.next(), meant.next()) { *only } else { name };
        space.dictionary().code(name.as_bytes())
    };
    names.iter().map(code).collect()
}

fn add_segments(stage: &mut Stage, file: usize, recoding: &Recoding) {
    let (StagedFile { rows, columns, .. }, blank) = (&stage.files[file], Field::blank());
    for (index, stored) in rows.segments.iter().enumerate() {
        let field = |(slot, column): (Slot, &Option<usize>)| match (column, &recoding[slot]) {
            (Some(column), Some(codes)) => stored.fields[*column].recoded(stored.rows, codes),
            (Some(column), None) => sum_of(rows.mapping.addends(*column), stored),
            (None, _) => blank.clone(),
        };
        let first_id =
            u32::try_from(stage.pages.len() << PAGE_BITS).expect("under four billion rows");
        let pages = stored.rows.div_ceil(1 << PAGE_BITS);
        stage.pages.extend(std::iter::repeat_n(stage.segments.len() as u32, pages));
        stage.segments.push(StagedSegment {
            file,
            index,
            first_id,
            rows: stored.rows,
            states: stored.states.clone(),
            fields: columns.iter().map(field).collect(),
        });
    }
}

fn sum_of(columns: impl Iterator<Item = usize> + Clone, stored: &CodedSegment) -> Field {
    if let (Some(only), None) = (columns.clone().next(), columns.clone().nth(1)) {
        return stored.fields[only].clone();
    }
    let mut sums = vec![NONE; stored.rows];
    for column in columns {
        let pairs = sums.iter_mut().zip(stored.fields[column].values(stored.rows));
        for (sum, value) in pairs.filter(|(_, value)| *value != NONE) {
            *sum = value.abs().saturating_add((*sum).max(0));
        }
    }
    Field::collect(sums.into_iter())
}

fn read_cancel_flags(stage: &mut Stage) {
    let is_raised = |text: &str| !is_no(text) && !cell::is_blank_value(text.as_bytes());
    for segment in &mut stage.segments {
        let (file, field) = (&stage.files[segment.file], &mut segment.fields[Slot::CANCEL_FLAG]);
        if let Some(column) = file.columns[Slot::CANCEL_FLAG] {
            let raised: Vec<u32> =
                file.rows.dictionaries[column].iter().map(|text| is_raised(text).into()).collect();
            *field = field.recoded(segment.rows, &raised);
        }
    }
}

fn fill_in_keys(stage: &mut Stage, schema: &Schema, mut spaces: BySlot<Option<KeySpace>>) {
    surrogates::name_blank_products(stage, schema, &mut spaces);
    surrogates::resolve_keys(stage, &mut spaces);
    if let Some(orders) = &mut spaces[Slot::ORDER] {
        row_orders::number_rows(stage, schema, orders);
    }
    stage.texts = spaces.into_values().map(|space| space.map(KeySpace::finish)).collect();
    stage.product_ranks = ordering::ranks(stage.texts_in(Slot::PRODUCT));
}

/// A month of sales is treated as an order with a line for each product, dated on its first day.
fn file_sales_under_months(stage: &mut Stage) {
    let Stage { segments, files, .. } = stage;
    for segment in segments.iter_mut().filter(|it| files[it.file].kind == Kind::MonthlySales) {
        let months: Vec<_> = (segment.fields[Slot::DATE].values(segment.rows))
            .map(|date| (date != NONE).then(|| Stamp(date).day().month()))
            .collect();
        segment.fields[Slot::ORDER] =
            Field::collect(months.iter().map(|month| month.map_or(NONE, |m| m.0.into())));
        segment.fields[Slot::DATE] = Field::collect(
            months.iter().map(|month| month.map_or(NONE, |m| Stamp::date(m.first_day()).0)),
        );
    }
}
