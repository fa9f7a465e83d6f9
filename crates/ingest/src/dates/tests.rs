use DateOrder::{Dmy, Mdy};

use super::*;

fn read(text: &str, order: DateOrder) -> Option<String> {
    let stamp = parse(text.as_bytes())?.under(order)?;
    Some(stamp.map(|stamp| stamp.to_string()).unwrap_or_default())
}

#[test]
fn every_spelling_of_a_date() {
    for text in [
        "2016-07-04",
        "2016/7/4",
        "2016.07.04",
        "04.07.2016",
        "4/7/16",
        "20160704",
        "20160704.0",
        "2016年7月4日",
        "4-Jul-16",
        "04JUL2016",
        "July 4th, 2016",
        "Mon, 4 July 2016",
        "42555",
    ] {
        assert_eq!(read(text, Dmy).as_deref(), Some("2016-07-04"), "{text}");
    }
    assert_eq!(read("7/4/70", Mdy).as_deref(), Some("1970-07-04"));
    assert_eq!(read("7/4/69", Mdy).as_deref(), Some("2069-07-04"));
}

#[test]
fn month_names_in_each_language() {
    for months in [
        "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
        "Jän. Feb. Mrz Apr. Mai Juni Juli Aug. Sept. Okt. Nov. Dez.",
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
        "JANV FÉVR MARS AVR MAI JUIN JUILL AOUT SEPT OCT NOV DÉC",
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        "ene feb mar abr may jun jul ago sept oct nov dic",
        "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
        "jan. fev. mar. abr. mai. jun. jul. ago. set. out. nov. dez.",
        "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
        "januari februari maart april mei juni juli augustus september oktober november december",
        "Januari Februari Maret April Mei Juni Juli Agustus September Oktober November Desember",
        "Ocak Şubat Mart Nisan Mayıs Haziran Temmuz Ağustos Eylül Ekim Kasım Aralık",
        "sty lut mar kwi maj cze lip sie wrz paź lis gru",
        "leden únor březen duben květen červen červenec srpen září říjen listopad prosinec",
        "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
        "янв. февр. мар. апр. май июн. июл. авг. сент. окт. нояб. дек.",
        "січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня",
        "يناير فبراير مارس أبريل مايو يونيو يوليو أغسطس سبتمبر أكتوبر نوفمبر ديسمبر",
        "一月 二月 三月 四月 五月 六月 七月 八月 九月 十月 十一月 十二月",
        "1月 2月 3月 4月 5月 6月 7月 8月 9月 10月 11月 12月",
    ] {
        for (name, month) in months.split(' ').zip(1..) {
            for text in [
                format!("3 {name} 2025"),
                format!("3. {name} 2025"),
                format!("03-{name}-25"),
                format!("3 de {name} de 2025"),
                format!("{name} 3, 2025"),
            ] {
                assert_eq!(read(&text, Mdy), Some(format!("2025-{month:02}-03")), "{text}");
            }
            assert_eq!(parse_month_of_year(name.as_bytes()), Some(month), "{name}");
            let first = Stamp::date(Day::from_ymd(2025, month, 1).unwrap());
            for text in [format!("{name} 2025"), format!("{name} de 2025"), format!("{name}-25")] {
                assert_eq!(parse_month(text.as_bytes()), Some(WrittenDate::Known(first)), "{text}");
            }
        }
    }
    assert_eq!(read("3 jui 2025", Dmy), None);
}

#[test]
fn weekdays_and_small_words_are_passed_over() {
    for text in [
        "Dienstag, 1. April 2025 um 13:20 Uhr",
        "Dienstag, den 1. April 2025, 13:20",
        "Di., 01.04.2025 13:20",
        "mardi 1er avril 2025 à 13h20",
        "mar. 1 avr. 2025, 13:20:00",
        "martes, 1.º de abril del 2025 a las 1:20 p. m.",
        "terça-feira, 1 de abril de 2025 às 13:20",
        "Tuesday, 1st of April 2025 at 1:20 PM",
        "2025年4月1日星期二 下午1:20",
        "2025/4/1 周二 13:20",
        "星期二, 1 四月 2025 13:20",
        "二〇二五年四月一日 13:20",
        "01-4月 -25 13:20",
        "2025년 4월 1일 화요일 오후 1시 20분",
        "2025. 4. 1. 오후 1:20:00",
        "2025年4月1日(火) 13時20分",
        "2025/04/01 下午1:20",
        "вторник, 1 апреля 2025 г. в 13:20",
        "1 kwietnia 2025 r., 13:20",
        "Selasa, 1 April 2025 13:20 WIB",
        "1 de abril de 2025 13:20 hs.",
        "1 april 2025 kl. 13:20",
        "ngày 1 tháng 4 năm 2025 1:20 CH",
        "13:20 01/04/2025",
        "1 เม.ย. 68 13:20 น.",
        "01/04/2568 13:20",
        "'2025-04-01 13:20",
    ] {
        assert_eq!(read(text, Dmy).as_deref(), Some("2025-04-01 13:20:00"), "{text}");
    }
    assert_eq!(read("Mar 4 2025", Dmy).as_deref(), Some("2025-03-04"));
    assert_eq!(read("Monday", Dmy), None);
}

#[test]
fn every_spelling_of_a_time_keeps_the_wall_clock() {
    for text in [
        "2016-07-04T13:20:00+08:00",
        "2016-07-04 13:20:00.0",
        "2016-07-04 13:20:00 -0400",
        "7/4/2016 1:20 PM",
        "7/4/2016, 1:20:00\u{202f}pm",
        "2016年7月4日 下午1:20",
        "20160704132000",
        "201607041320",
        "20160704T132000Z",
        "42555.5555555556",
        "42555,5555555556",
        "1467638400",
        "1467638400000",
        "1467638400000000000",
        "2016-07-04 13:20:00 PDT",
        "04JUL2016:13:20:00",
    ] {
        assert_eq!(read(text, Mdy).as_deref(), Some("2016-07-04 13:20:00"), "{text}");
    }
    assert_eq!(read("7/4/2016 12:05 AM", Mdy).as_deref(), Some("2016-07-04 00:05:00"));
}

#[test]
fn placeholders_are_empty() {
    for text in [
        "0000-00-00",
        "0000-00-00 00:00:00",
        "1899-12-30",
        "1900-01-01",
        "1970-01-01 08:00:00",
        "2200-01-01",
        "31.12.9999",
        "00000000",
        "0",
        "0001-01-01",
        "1753-01-01",
        "1/0/1900",
        "NaT",
    ] {
        assert_eq!(read(text, Mdy).as_deref(), Some(""), "{text}");
    }
}

#[test]
fn mistakes_are_not_dates() {
    for text in
        ["2016-02-30", "0216-07-04", "13/13/2016", "2016-07-04 25:00", "soon", "7", "2016", "1.5"]
    {
        assert_eq!(read(text, Dmy), None, "{text}");
    }
}

#[test]
fn the_short_cuts_know_every_day() {
    for day in (365..47_482).map(Day) {
        assert_eq!(common::iso(day.to_string().as_bytes()), Some(Stamp::date(day)));
    }
}

#[test]
fn the_short_cuts_agree_on_buddhist_years() {
    for text in ["01/04/2568", "2568/04/01", "2568-04-01"].map(str::as_bytes) {
        let quick = common::numeric(text).or(common::iso(text).map(WrittenDate::Known));
        assert!(quick.is_none() || quick == parse(text));
    }
}

#[test]
fn months() {
    for text in ["2016-07", "201607", "7/2016", "Jul-16", "July 2016", "2016年7月", "2016-07-01"]
    {
        let month = parse_month(text.as_bytes()).and_then(|date| date.under(Dmy)).flatten();
        assert_eq!(month.map(|stamp| stamp.to_string()).as_deref(), Some("2016-07-01"), "{text}");
    }
}

proptest::proptest! {
    #[test]
    fn the_iso_path_agrees_with_the_full_one(
        text in "(19|20)[0-9:]{2}-[01][0-9]-[0-3][0-9/]([ T][0-2][0-9][:;][0-6][0-9]:[0-6][0-9a](\\.[0-9]{2,4})? ?(Z|UTC|[-+][01][0-9]:?[0-4][05])?)?"
    ) {
        if let Some(stamp) = common::iso(text.as_bytes()) {
            assert_eq!(parse(text.as_bytes()), Some(WrittenDate::Known(stamp)));
        }
    }

    #[test]
    fn the_numeric_path_agrees_with_the_full_one(
        text in "([0-3]?[0-9][/.][01]?[0-9][/.](19|20)[0-9]{2}|(19|20)[0-9]{2}/[01]?[0-9]/[0-3]?[0-9])( [0-2]?[0-9]:[0-6][0-9](:[0-6][0-9])?( [AP]M)?)?"
    ) {
        if let Some(date) = common::numeric(text.as_bytes()) {
            assert_eq!(parse(text.as_bytes()), Some(date));
        }
    }

    #[test]
    fn no_text_makes_it_panic(text in "[-0-9/.:, TZ+ePMJul]{0,30}") {
        if let Some(Some(stamp)) = parse_month(text.as_bytes()).and_then(|date| date.under(Dmy)) {
            assert!((1900..2200).contains(&stamp.day().ymd().0));
        }
    }
}
