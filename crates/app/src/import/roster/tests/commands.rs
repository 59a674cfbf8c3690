//! Levels of command, and commanders, in tables.

use super::{assert_accounts_for, commanders, order_of_battle, read};

#[test]
fn brigades_of_one_name_are_told_apart_by_their_divisions() {
    let roster = read(
        "Corps,Division,Brigade,Unit,Arm\n\
         I,1st,Left,A,foot\n,,Right,B,foot\n,2nd,Left,C,foot\nII,1st,Left,D,foot",
    );
    let expected = [
        "Left (1st Division, I Corps): A",
        "Right: B",
        "Left (2nd Division): C",
        "Left (1st Division, II Corps): D",
    ];
    assert_eq!(order_of_battle(&roster), expected);
}

#[test]
fn a_blank_carries_down_only_within_its_division() {
    let roster =
        read("Division,Brigade,Unit,Arm\nFoy,Left,A,foot\n,,B,foot\nPack,,C,guns\n,Right,D,foot");
    assert_eq!(order_of_battle(&roster), ["Left: A", "Left: B", "Pack Division: C", "Right: D"]);
}

#[test]
fn a_blank_is_none_where_every_row_is_written_out() {
    let roster = read("Division,Brigade,Unit,Arm\n1,Left,A,foot\n1,Left,B,foot\n1,,C,guns");
    assert_eq!(order_of_battle(&roster), ["Left: A", "Left: B", "Division 1: C"]);
    assert_accounts_for(&roster, &["a blank brigade is none"]);
}

#[test]
fn with_no_brigades_a_division_is_one() {
    let roster = read("Corps,Division,Unit,Arm\nI,1st,A,foot\n,2nd,B,foot");
    assert_eq!(order_of_battle(&roster), ["1st: A", "2nd: B"]);
}

#[test]
fn a_formation_above_a_brigade_is_its_division() {
    let roster = read("Formation,Brigade,Unit,Arm\n1st Div,Left,A,foot\n2nd Div,Left,B,foot");
    assert_eq!(order_of_battle(&roster), ["Left (1st Div): A", "Left (2nd Div): B"]);
}

#[test]
fn rows_of_their_own_head_commands_at_every_level() {
    let roster = read(
        "1st Division\nUnit,Type,Men,Notes\n1st Brigade\nA,foot\n,,,see 2nd brigade\nB,foot\n\
         Divisional Artillery\nC,guns\n2nd Division\nD,guns\n1st Brigade,,900\nE,foot\n\
         Hussars,Brigade\nF,horse\nHussars,Brigade\nG,horse",
    );
    let expected = [
        "1st Brigade (1st Division): A",
        "1st Brigade (1st Division): B",
        "Divisional Artillery: C",
        "2nd Division: D",
        "1st Brigade (2nd Division): E",
        "Hussars (2nd Division): F",
        "Hussars (2nd Division) 2: G",
    ];
    assert_eq!(order_of_battle(&roster), expected);
}

#[test]
fn a_row_that_names_an_army_heads_a_side() {
    let roster = read("Red Army\nUnit,Arm\nA,foot\nArmy of the North\nB,foot");
    let sides: Vec<_> = roster.troops.iter().flat_map(|it| it.post.side.as_deref()).collect();
    assert_eq!(sides, ["Red Army", "Army of the North"]);
}

#[test]
fn commanders_are_known_by_their_type_or_their_title() {
    let roster = read(
        "Unit,Type,Men\nHill,C-in-C,\n1st Brigade\nGeneral Byng,Inf Cdr,1\nA,Infantry with command\n\
         2nd Brigade\nCol. Ross,Cavalry,1\nB,horse\n3rd Brigade\nBrigadier Pack,Command,\nC,foot\n\
         4th Brigade\nFoy,General\nGeneral Foy's Hussars,,200\nGeneral notes",
    );
    let expected = [
        "army: Hill",
        "1st Brigade: General Byng",
        "2nd Brigade: Col. Ross",
        "3rd Brigade: Brigadier Pack",
        "4th Brigade: Foy",
    ];
    assert_eq!(commanders(&roster), expected);
    assert_eq!(roster.troops.len(), 4);
}

#[test]
fn a_general_listed_with_a_division_leads_the_side() {
    let roster = read("Division,Brigade,Unit,Type\n5th,,Picton,Division Commander\n,8th,A,foot");
    assert_eq!(commanders(&roster), ["army: Picton"]);
}

#[test]
fn a_heading_may_go_on_to_name_its_commander() {
    let roster = read(
        "Unit,Arm\n1st Division - Général de Brigade Quiot\nLeft Brigade\nA,foot\n\
         2nd Division (4000 men in two lines)\nLeft Brigade\nB,foot\n\
         8th Brigade: Major-General Sir James Kempt\nC,foot",
    );
    let expected = [
        "Left Brigade (1st Division - Général de Brigade Quiot): A",
        "Left Brigade (2nd Division (4000 men in two lines)): B",
        "8th Brigade: Major-General Sir James Kempt: C",
    ];
    assert_eq!(order_of_battle(&roster), expected);
}

#[test]
fn a_heading_may_give_the_strength_and_arm_of_those_beneath() {
    let roster = read(
        "Unit,Type,Men\n1st Brigade,,900\nA,foot,500\nB,foot,400\n2nd Brigade,,900\nC,foot,500\n\
         D,foot,400\nBrigade,,900\nLight Brigade,Cavalry,700\nE,horse,300\nF,horse,400\n\
         Irish Brigade,foot,800",
    );
    let expected = [
        "1st Brigade: A",
        "1st Brigade: B",
        "2nd Brigade: C",
        "2nd Brigade: D",
        "Light Brigade: E",
        "Light Brigade: F",
        "Light Brigade: Irish Brigade",
    ];
    assert_eq!(order_of_battle(&roster), expected);
    assert_accounts_for(&roster, &["named like a command (row 12)"]);
}

#[test]
fn a_man_is_not_fielded_as_a_unit_in_silence() {
    let roster = read(
        "Brigade,Unit,Type,Men,Staff\n,General,Commander\nLeft,GdB Charlet\n,A,foot\n\
         Right,Oberst Hake,Infantry,,7\n,Kempt,Infantry,1\n,Colonel-Général,Cavalry",
    );
    assert_eq!(commanders(&roster), ["army: General", "Left: GdB Charlet", "Right: Oberst Hake"]);
    assert_accounts_for(&roster, &["`Kempt` is a unit: if he", "`Colonel-Général` is a unit"]);
}
