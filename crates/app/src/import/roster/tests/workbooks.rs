use super::{assert_accounts_for, assert_refused, order_of_battle, read, zipped};
use engine::rules::Trait;

/// An OpenDocument spreadsheet that holds `tables`.
pub fn ods(tables: &str) -> Vec<u8> {
    let names = r#"xmlns="office" xmlns:o="office" xmlns:t="table""#;
    zipped(&[("content.xml", &format!("<body {names}><spreadsheet>{tables}</spreadsheet></body>"))])
}

pub fn ods_row(cells: &[impl AsRef<str>]) -> String {
    let cell = |text: &str| format!("<t:table-cell><p>{text}</p></t:table-cell>");
    let cells: String = cells.iter().map(|it| cell(it.as_ref())).collect();
    format!("<t:table-row>{cells}</t:table-row>")
}

/// A workbook of one sheet.
pub fn xlsx(rows: &str) -> Vec<u8> {
    workbook(&[(r#"name="Army""#, &format!("<sheetData>{rows}</sheetData>"))])
}

/// A workbook of sheets with these attributes and contents. Styles 1 and 2 are for dates, and
/// style 3 for men. Styles 4 and 5 are for percentages.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let link = |id: &str, kind, target: &str| {
        format!(r#"<Relationship Id="{id}" Type="a/{kind}" Target="{target}"/>"#)
    };
    let (mut tabs, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (at, (attributes, contents)) in sheets.iter().enumerate() {
        tabs += &format!(r#"<sheet {attributes} r:id="{at}"/>"#);
        links += &link(&at.to_string(), "worksheet", &format!("./../xl/{at}.xml"));
        parts.push((format!("xl/{at}.xml"), format!("<worksheet>{contents}</worksheet>")));
    }
    tabs += r#"<sheet name="Module1" state="veryHidden" r:id=""/>"#;
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]mmm\-yy"/>
        <numFmt numFmtId="165" formatCode='"some "0" men"'/>
        <numFmt numFmtId="166" formatCode="0.0%"/></numFmts><cellXfs><xf numFmtId="0"/>
        <xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="9"/>
        <xf numFmtId="166"/></cellXfs></styleSheet>"#;
    let strings =
        "<sst><si><r><t>Reliable_x000D_</t></r><r><t>Crack</t></r><rPh><t>?</t></rPh></si></sst>";
    let others = [
        ("[Content_Types].xml", "<Types/>".to_owned()),
        ("_rels/.rels", format!("<all>{}</all>", link("1", "officeDocument", "/xl/book.xml"))),
        ("xl/_rels/book.xml.rels", format!("<all>{links}</all>")),
        (
            "xl/book.xml",
            format!(
                r#"<workbook xmlns:r="r"><sheets>{tabs}</sheets><calcPr fullCalcOnLoad="1"/></workbook>"#
            ),
        ),
        ("xl/styles.xml", styles.to_owned()),
        ("xl/sharedStrings.xml", strings.to_owned()),
    ];
    parts.extend(others.map(|(name, part)| (name.to_owned(), part)));
    zipped(&parts.iter().map(|(name, part)| (name.as_str(), part.as_str())).collect::<Vec<_>>())
}

/// Rows with commas between their cells. A cell may be written in XML.
fn sheet_data(rows: &[&str]) -> String {
    let rows = rows.iter().map(|row| xlsx_row(&row.split(',').collect::<Vec<_>>()));
    format!("<sheetData>{}</sheetData>", rows.collect::<String>())
}

fn one_sheet(rows: &[&str], merges: &[&str]) -> Vec<u8> {
    let merges: String = merges.iter().map(|it| format!(r#"<mergeCell ref="{it}"/>"#)).collect();
    workbook(&[("", &format!("{}<mergeCells>{merges}</mergeCells>", sheet_data(rows)))])
}

pub fn xlsx_row(cells: &[impl AsRef<str>]) -> String {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(_) => format!("<c><v>{text}</v></c>"),
        Err(_) if text.starts_with("<c") => text.to_owned(),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    format!("<row>{}</row>", cells.iter().map(|it| cell(it.as_ref())).collect::<String>())
}

#[test]
fn each_of_several_sheets_is_a_side() {
    let table = |name, rows: &[[&str; 2]]| {
        let rows: String = rows.iter().map(|row| ods_row(row)).collect();
        let blank = r#"<t:table-row t:number-rows-repeated="1048000">
            <t:table-cell t:number-columns-repeated="16384"/></t:table-row>"#;
        format!(r#"<t:table t:name="{name}">{rows}{blank}</t:table>"#)
    };
    let army = |name| table(name, &[["Unit", "Arm"], ["1st", "foot"]]);
    let roster = read(ods(&[army("Red"), table("Paints", &[["a", "b"]]), army("Blue")].concat()));
    let sides: Vec<_> = roster.troops.iter().map(|it| it.post.side.as_deref()).collect();
    assert_eq!(sides, [Some("Red"), Some("Blue")]);
    assert_accounts_for(&roster, &["the sheet `Paints`"]);
}

#[test]
fn a_number_is_not_read_again_as_text() {
    let cells = ["62.375", "770.0000000000001", r#"<c s="3"><v>500</v></c>"#];
    let rows = cells.map(|men| format!("95,foot,6.000000000000001,{men}"));
    let roster = read(one_sheet(&["Unit,Arm,Melee,Men", &rows[0], &rows[1], &rows[2]], &[]));
    assert_eq!(roster.troops.iter().flat_map(|it| it.men).collect::<Vec<_>>(), [62, 770, 500]);
    assert_eq!((roster.troops[0].name.as_str(), roster.troops[0].profile.melee), ("95", 6));
    assert_refused(one_sheet(&["Unit,Arm,Cohesion", "A,foot,1.005"], &[]), "cannot use `1.005`");
}

#[test]
fn a_cell_with_no_text_or_number_is_refused_by_its_address() {
    for (row, message) in [
        (r#"Left,<c s="2"><v>34700</v></c>,foot"#, "cell B2: the cell under `Unit` is a date"),
        (r#"Left,A,guns,<c s="1"><v>36925</v></c>"#, "made it out of dice like 3-2-1"),
        ("Left,A,foot,<c><f>1+2</f><v/></c>", "cell D2: the formula under `Shooting` was saved"),
        (
            "Left,A,foot,<c><f>1+2</f><v>0</v></c>",
            "cell D2: the formula under `Shooting` was saved",
        ),
        (r#"<c t="e"><v>#REF!</v></c>,A,foot"#, "cell A2: `#REF!` under `Brigade` is a formula's"),
    ] {
        assert_refused(one_sheet(&["Brigade,Unit,Arm,Shooting", row], &[]), message);
    }
    for (cell, message) in [
        (r#"<t:table-cell o:date-value="2001-02-03"/>"#, "cell C2: the cell under `Men` is a date"),
        (r#"<t:table-cell t:formula="of:=1"/>"#, "saved without its result"),
        (r#"<t:table-cell o:value="0"><p>Err:502</p></t:table-cell>"#, "a formula's error"),
    ] {
        let row =
            ods_row(&["A", "foot"]).replace("</t:table-row>", &format!("{cell}</t:table-row>"));
        let header = ods_row(&["Unit", "Arm", "Men"]);
        assert_refused(ods(&format!("<t:table>{header}{row}</t:table>")), message);
    }
}

#[test]
fn a_percentage_is_the_figure_that_is_shown() {
    let rows = [r#"A,foot,<c s="4"><v>1</v></c>"#, r#"B,foot,<c s="5"><v>0.55</v></c>"#];
    let roster = read(one_sheet(&["Unit,Arm,Cohesion", rows[0], rows[1]], &[]));
    assert_eq!(roster.troops.iter().map(|it| it.profile.cohesion).collect::<Vec<_>>(), [100, 55]);
    assert_refused(one_sheet(&["Unit,Arm,Men", rows[1]], &[]), "cannot use `55%` under `Men`");
    let cell = r#"<t:table-cell o:value-type="percentage" o:value="0.8"/></t:table-row>"#;
    let row = ods_row(&["A", "foot"]).replace("</t:table-row>", cell);
    let header = ods_row(&["Unit", "Arm", "Cohesion"]);
    let roster = read(ods(&format!("<t:table>{header}{row}</t:table>")));
    assert_eq!(roster.troops[0].profile.cohesion, 80);
}

#[test]
fn a_formula_may_come_to_nought() {
    let row = "A,horse,<c><f>3+4</f><v>7</v></c>,<c><f>1-1</f><v>0</v></c>";
    let profile = read(one_sheet(&["Unit,Arm,Melee,Shooting", row], &[])).troops[0].profile;
    assert_eq!((profile.melee, profile.fire), (7, [0; 3]));
}

#[test]
fn errors_in_what_is_not_read_do_no_harm() {
    let spill = r#"<c t="e"><v>#SPILL!</v></c>"#;
    let empty = r#"<c t="str"><f>""</f><v/></c>"#;
    let army = sheet_data(&[
        "Unit,Arm,Men,Notes",
        &format!("A,foot,{empty},{spill}"),
        &format!(",{spill}"),
    ]);
    let roster = read(workbook(&[("", &army), (r#"name="Notes""#, &sheet_data(&[spill]))]));
    assert_eq!(order_of_battle(&roster), [": A"]);
}

#[test]
fn what_is_hidden_or_only_looked_up_is_passed_over_and_listed() {
    let army = sheet_data(&["Brigade,Unit,Arm", "Left,A,foot", ",B,foot", ",C,foot"]);
    let [top, header, hidden, shown, folded] = army.split("<row>").collect::<Vec<_>>()[..] else {
        panic!("{army}")
    };
    let army = format!(
        r#"{top}<row>{header}<row hidden="1">{hidden}<row>{shown}
        <row hidden="1" outlineLevel="1">{folded}"#
    );
    let roster = read(workbook(&[
        (r#"name="Army""#, &army),
        (r#"name="Old" state="hidden""#, &sheet_data(&["Unit,Arm", "D,foot"])),
        (r#"name="Types""#, &sheet_data(&["Type,Melee,Morale", "Hussars,6,4"])),
    ]));
    assert_eq!(order_of_battle(&roster), ["Left: B", "Left: C"]);
    assert_accounts_for(&roster, &["hidden row (row 2)", "`Old`, which is hidden", "`Types`"]);

    let style = r#"<style t:name="off"><table-properties t:display="false"/></style>"#;
    let [header, unit] = [["Unit", "Arm"], ["A", "foot"]].map(|row| ods_row(&row));
    let hidden = unit.replace("<t:table-row>", r#"<t:table-row t:visibility="collapse">"#);
    let roster = read(ods(&format!(
        r#"{style}<t:table>{header}{hidden}{unit}</t:table>
        <t:table t:style-name="off">{header}{unit}</t:table>"#
    )));
    assert_eq!(order_of_battle(&roster), [": A"]);
}

#[test]
fn a_merged_cell_reaches_as_far_as_it_is_shown() {
    let rows = [
        "Brigade,Unit,Arm,Combat,,Special",
        ",,,Melee,Shooting",
        r#"Left,A,foot,9,1,<c t="s"><v>0</v></c>"#,
        "Old,B,foot",
        ",,,,,Valiant",
        ",C,guns",
    ];
    let merges = ["A1:A2", "B1:B2", "C1:C2", "D1:E1", "A3:A5", "D3:D5", "F3:F4", "B4:B5", "C4:C5"];
    let roster = read(one_sheet(&rows, &merges));
    assert_eq!(order_of_battle(&roster), ["Left: A", "Left: B", ": C"]);
    let [first, second, _] = &roster.troops[..] else { panic!("{:?}", roster.troops) };
    assert_eq!((first.profile.fire, second.profile.melee), ([1; 3], 9));
    assert!(second.profile.has(Trait::Reliable));
    assert_eq!(second.tags, ["crack", "valiant"]);
}

#[test]
fn a_covered_cell_shows_the_one_that_covers_it() {
    let rows = [["Brigade", "Unit", "Arm"], ["Left", "A", "foot"], ["Old", "B", "foot"]];
    let [header, first, second] = rows.map(|row| ods_row(&row));
    let first = first.replacen("-cell>", r#"-cell t:number-rows-spanned="2">"#, 1);
    let second = second.replacen("t:table-cell", "t:covered-table-cell", 2);
    let roster = read(ods(&format!("<t:table>{header}{first}{second}</t:table>")));
    assert_eq!(order_of_battle(&roster), ["Left: A", "Left: B"]);
}

#[test]
fn vast_claims_are_refused() {
    for (repeat, limit) in [("rows", "20000 rows"), ("columns", "1000 columns")] {
        let repeat = format!(r#" t:number-{repeat}-repeated="99999999999999999999">"#);
        let row = format!("<t:table-row{repeat}<t:table-cell{repeat}<p>x</p></t:table-cell>");
        assert_refused(ods(&format!("<t:table>{row}</t:table-row></t:table>")), limit);
    }
    let far = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    assert_refused(xlsx(far), "20000 rows");
    assert_refused(zipped(&[("army.ros", &" ".repeat((16 << 20) + 1))]), "16 MiB once unzipped");
    assert_refused("<a>".repeat(200) + &"</a>".repeat(200), "100 levels");
}
