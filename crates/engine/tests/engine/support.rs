use std::{collections::BTreeMap, sync::Arc};

use futures::{
    FutureExt,
    channel::mpsc::{UnboundedReceiver, unbounded},
    executor::block_on,
};
use milepost_engine::{Input, Preview, Readers, Session, export::csv_writer};
use milepost_ingest::{
    format::Slice,
    source::SharedSource,
    task::{self, FormatKind, Message, Probed, Task},
};
use milepost_model::{
    Day, Query, Settings,
    failure::Failure,
    inventory::Inventory,
    period::{PeriodKind, PeriodQuery},
    protocol::Export,
    query::Tab,
    report::{
        View, balances::Balances, lags::Lags, open::OpenOrders, overview::Overview, paths::Paths,
        quality::Quality, scorecard::Scorecard,
    },
};

pub type Bytes = Arc<Vec<u8>>;
pub type Row = BTreeMap<String, String>;

/// Reads on the spot, in slices of a chosen size.
#[derive(Default)]
pub struct Inline {
    pub slice_bytes: Option<u64>,
}

impl Readers for Inline {
    type File = Bytes;

    fn start(&self, file: &Bytes, _: FormatKind, task: Task) -> UnboundedReceiver<Message> {
        let (sender, receiver) = unbounded();
        let source: SharedSource = file.clone();
        let send = &mut |mut message| {
            if let (Message::Probed(Probed::Tables { tables, .. }), Some(step)) =
                (&mut message, self.slice_bytes)
            {
                // The first slice holds the header, as it does at any real slice size.
                let first = file.iter().position(|&byte| byte == b'\n' || byte == b'\r').unwrap()
                    as u64
                    + 1;
                let ends: Vec<u64> = (first..file.len() as u64)
                    .step_by(step as usize)
                    .chain([file.len() as u64])
                    .collect();
                tables[0].layout.slices = [0]
                    .iter()
                    .chain(&ends)
                    .zip(&ends)
                    .map(|(&start, &end)| Slice { start, end })
                    .collect();
            }
            sender.unbounded_send(message).unwrap();
        };
        // As in a browser.
        if !task::perform_minimal(&task, &source, send).now_or_never().unwrap() {
            task::perform(&task, &source, |_| None, send).now_or_never().unwrap();
        }
        receiver
    }

    fn width(&self) -> usize {
        2
    }
}

pub fn day(text: &str) -> Day {
    text.parse().unwrap()
}

pub struct App {
    pub session: Session<Bytes>,
    pub readers: Inline,
    pub query: Query,
}

/// Loads files that must all be readable.
pub fn load<T: AsRef<[u8]>>(files: &[(&str, T)]) -> App {
    let mut app = App::new(Settings::default());
    assert_eq!(app.add(files), []);
    app
}

pub fn load_one(text: impl AsRef<[u8]>) -> App {
    load(&[("orders.csv", text)])
}

fn inputs<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Vec<Input<Bytes>> {
    let input = |(path, text): &(&str, T)| Input {
        path: path.to_string(),
        bytes: text.as_ref().len() as u64,
        file: Arc::new(text.as_ref().to_vec()),
    };
    files.iter().map(input).collect()
}

macro_rules! view {
    ($name:ident, $tab:ident, $variant:ident, $type:ty) => {
        pub fn $name(&self) -> $type {
            let query = Query { tab: Tab::$tab, ..self.query.clone() };
            match self.session.viewer().unwrap().report(&query, 50).unwrap().view {
                View::$variant(view) => *view,
                other => panic!("{other:?}"),
            }
        }
    };
}

impl App {
    pub fn new(settings: Settings) -> App {
        App::on("2020-06-15", settings)
    }

    pub fn on(today: &str, settings: Settings) -> App {
        App {
            session: Session::new(day(today), settings, None),
            readers: Inline::default(),
            query: Query::default(),
        }
    }

    pub fn add<T: AsRef<[u8]>>(&mut self, files: &[(&str, T)]) -> Vec<Failure> {
        block_on(self.session.load(&self.readers, inputs(files), &[], &|_, _| {}))
    }

    pub fn preview<T: AsRef<[u8]>>(&self, files: &[(&str, T)]) -> Option<Preview<Bytes>> {
        let handed = block_on(self.session.probe(&self.readers, inputs(files)));
        block_on(self.session.preview(&self.readers, &handed, &|_, _| {}))
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Settings, &Inventory)) {
        let inventory = self.inventory();
        let mut settings = inventory.settings.clone();
        change(&mut settings, &inventory);
        assert_eq!(block_on(self.session.apply(&self.readers, settings, &|_, _| {})), []);
    }

    pub fn inventory(&self) -> Inventory {
        self.session.inventory()
    }

    pub fn question(&self) -> String {
        self.inventory().questions.iter().map(milepost_words::messages::question).collect()
    }

    pub fn amount_rule(&self) -> Option<String> {
        self.inventory().amount_rule.as_ref().map(milepost_words::terms::amount_rule)
    }

    pub fn csv(&self, export: Export) -> String {
        let viewer = self.session.viewer().unwrap_or_else(|_| panic!("{}", self.question()));
        let table = viewer.export(&self.query, export).unwrap();
        let mut writer = csv_writer(&table.head).unwrap();
        let mut bytes: Vec<u8> =
            table.batches.flat_map(|batch| writer.write(&batch).unwrap()).collect();
        bytes.extend(writer.finish().unwrap());
        String::from_utf8(bytes).unwrap()
    }

    pub fn rows(&self, export: Export) -> Vec<Row> {
        csv::Reader::from_reader(self.csv(export).as_bytes())
            .deserialize()
            .map(Result::unwrap)
            .collect()
    }

    /// Each row's cells in these columns, with a bar between them.
    pub fn cells(&self, export: Export, columns: &str) -> Vec<String> {
        let cells = |row: &Row| {
            columns
                .split(' ')
                .map(|name| row.get(name).map_or("?", String::as_str))
                .collect::<Vec<_>>()
                .join("|")
        };
        self.rows(export).iter().map(cells).collect()
    }

    pub fn snapshot(&self, columns: &str) -> Vec<String> {
        self.cells(Export::Snapshot, columns)
    }

    /// The sum of the Balances export, which is after cancellations and refunds.
    pub fn net_sales(&self) -> f64 {
        let amounts = self.cells(Export::Balances, "month_order_amount");
        amounts.iter().filter_map(|amount| amount.parse::<f64>().ok()).sum()
    }

    pub fn figures(&self) -> [String; 3] {
        [Export::Snapshot, Export::Balances, Export::Lags].map(|export| self.csv(export))
    }

    /// Chooses the period that holds a month, or with no month the latest.
    pub fn choose(&mut self, kind: PeriodKind, month: &str) -> &mut App {
        self.query.period = PeriodQuery { kind, month: month.parse().ok(), ..self.query.period };
        self
    }

    /// The Overview for the latest period of a kind.
    pub fn overview_of(&self, kind: PeriodKind) -> Overview {
        let period = PeriodQuery { kind, ..PeriodQuery::default() };
        let query = Query { tab: Tab::Overview, period, ..self.query.clone() };
        match self.session.viewer().unwrap().report(&query, 50).unwrap().view {
            View::Overview(view) => *view,
            other => panic!("{other:?}"),
        }
    }

    view!(overview, Overview, Overview, Overview);
    view!(scorecard, Scorecard, Scorecard, Scorecard);
    view!(lags, Lags, Lags, Lags);
    view!(paths, Paths, Paths, Paths);
    view!(balances, Balances, Balances, Balances);
    view!(open_orders, OpenOrders, OpenOrders, OpenOrders);
    view!(quality, Data, Quality, Quality);
}
