use super::{RULES, assert_accounts_for, assert_refused, order_of_battle, read, types};
use engine::rules::{Formation, Size, Trait};

#[test]
fn a_row_needs_only_a_name_and_a_type_or_arm() {
    let roster = read("Name,Arm\n44th,infantry\n5e Lanciers,Cavalry\nOld Guard,foot\nBull,Rifles");
    assert_eq!(types(&roster), ["line-infantry", "lancers", "line-infantry", "rifles"]);
    assert_eq!(roster.troops[0].profile, RULES.types["line-infantry"]);
    assert_accounts_for(&roster, &["the type is `lancers`, by the unit's name (row 3)"]);
}

#[test]
fn the_usual_headings_and_abilities_are_understood() {
    let roster = read(
        "The Reserve, 1815\n\n\
         Unit,Type,Hand-to-Hand,Shooting,Morale,Stamina,Men,Range (in),Points,Special\n\
         95th,Regular Infantry,5,2,3+,2,\"1,200\",20,40,Opportunist Chargers,Sharp Shooters,Small\n\
         Ross,Horse Artillery,1,2-2-1,5+,1,,,20,\"Stuborn; Rockets\"\n\
         Total,,,,,,1200,,60,",
    );
    let [rifles, guns] = &roster.troops[..] else { panic!("{:?}", roster.troops) };
    let figures = rifles.profile;
    assert_eq!((figures.melee, figures.fire, figures.save, figures.stamina), (5, [2; 3], 3, 2));
    assert_eq!((rifles.men, figures.range, rifles.size), (Some(1200), 50.8, Size::Small));
    assert!(figures.has(Trait::Opportunist));
    assert_eq!(rifles.tags, ["sharpshooters"]);
    assert_eq!((guns.troop_type.as_str(), guns.profile.fire), ("horse-artillery", [2, 2, 1]));
    assert_eq!(guns.tags, ["stubborn", "rockets"]);
    let remarks = ["above the header (row 1)", "`Points`", "`Rockets`", "`Stuborn`", "(row 6)"];
    assert_accounts_for(&roster, &remarks);
}

#[test]
fn a_blank_brigade_is_the_one_above_and_a_dash_is_none() {
    let roster = read(
        "Side,Brigade,Commander,Staff Rating,Unit,Arm\n\
         Allied,8th,Kempt,8,28th,foot\n,,,,32nd,foot\n,9th,,,42nd,foot\nALLIED,-,,,Rogers,guns\n\
         French,,,,1er,foot",
    );
    let posts = roster.troops.iter().map(|it| &it.post);
    let posts = posts.map(|it| [&it.side, &it.brigade, &it.commander].map(|it| it.as_deref()));
    let posts: Vec<_> = posts.map(|it| it.map(Option::unwrap_or_default).join("/")).collect();
    let expected = ["Allied/8th/Kempt", "Allied/8th/Kempt", "Allied/9th/", "Allied//", "French//"];
    assert_eq!(posts, expected);
    assert_eq!(roster.leaders.iter().map(|it| it.staff).collect::<Vec<_>>(), [Some(8)]);
}

#[test]
fn brigades_and_commanders_may_have_rows_of_their_own() {
    let roster = read(
        "Unit,Type,Formation,Special\nPicton,General,,Staff Rating 9\n8th Brigade\n\
         Kempt (8),Brigade Commander\n28th,Line Infantry,Column",
    );
    let leaders: Vec<_> = roster.leaders.iter().map(|it| (it.is_general, it.staff)).collect();
    assert_eq!(leaders, [(true, Some(9)), (false, Some(8))]);
    assert_eq!(roster.troops[0].post, roster.leaders[1].post);
    assert_eq!(roster.troops[0].post.brigade.as_deref(), Some("8th Brigade"));
    assert_eq!(roster.troops[0].formation, Some(Formation::Column));
}

#[test]
fn what_is_ambiguous_or_wrong_is_refused_with_its_row() {
    for (text, phrase) in [
        (
            "Unit,Arm,Shooting\nRoss,guns,03/02/2001",
            "row 2, cell C2: `03/02/2001` under `Shooting` is a date",
        ),
        ("Unit,Arm,Shooting\n44th,foot,3-2-1", "only artillery has three figures"),
        ("Unit,Arm,Men,Notes\n44th,foot,1,200,", "row 2: it has 5 cells"),
        ("Unit,Arm,Men\n\n44th,foot,lots", "row 3, cell C3: cannot use `lots` under `Men`"),
        ("Unit,Arm,Notes\n44th,foot,\"late\n42nd,foot,\"a\"", "quotation mark in row 2"),
        ("Unit,Type\n5e,Lancrs", "did you mean `lancers`?"),
        ("Unit,Type,Arm\n5e,lancers,foot", "its type is cavalry, but its arm is infantry"),
        ("Unit,Arm,Men\n44th,,500", "row 2: it has no type or arm"),
        ("Unit,Arm,Men,men\n44th,foot,1,2", "two columns are headed"),
        ("Unit,Arm,Commander,Staff\nA,foot,Pack,8\nB,foot,Pack,7", "staff 7, but 8 above"),
        ("Unit,Arm,Qty\n44th,foot,2001", "limit of 2000 units"),
        ("Unit,Arm,Special\n44th,foot,#N/A", "cell C2: `#N/A` under `Special` is a formula's"),
        ("Unit,Type\n5e,Chasseurs", "cell B2: `Chasseurs` does not tell the arm"),
        ("Unit,Arm,Men\n44th,foot,500-600", "cannot use `500-600`"),
        ("Unit,Arm", "has no units"),
        ("44th,foot", "no row of it is the header"),
        ("\n", "it is empty"),
    ] {
        assert_refused(text, phrase);
    }
}

#[test]
fn totals_are_not_fielded() {
    let roster = read(
        "Brigade,Unit,Type,Men\nLeft,A,Infantry,600\n,B,Infantry,500\n,Brigade total,Infantry,1100\n\
         Right,C,Infantry,300\n,D,Infantry,300\n,E,Infantry,600\n,,Infantry,1200\n\
         Horse,Sum Hussars,Cavalry,400\nTOTALS:,,All,2700",
    );
    let units = ["Left: A", "Left: B", "Right: C", "Right: D", "Right: E", "Horse: Sum Hussars"];
    assert_eq!(order_of_battle(&roster), units);
    assert_accounts_for(&roster, &["`Brigade total`, which is a total (row 4)", "total (row 8)"]);
}

#[test]
fn a_total_is_known_in_many_wordings() {
    for label in ["Zwischensumme", "Totaal", "Итого", "Suma", "All infantry", "Army strength"]
    {
        let roster = read(format!("Brigade,Unit,Arm,Men\nLeft,A,foot,600\nLeft,{label},foot,600"));
        assert_eq!(order_of_battle(&roster), ["Left: A"]);
        assert_accounts_for(&roster, &[&format!("`{label}`, which is a total")]);
    }
}

#[test]
fn a_strength_need_not_be_exact() {
    let cells =
        ["c. 600", "~600", "600?", "600 (est.)", "about 600 sabres", "600 hommes", "?", "6 guns"];
    let roster =
        read(format!("Unit,Arm,Men\n{}", cells.map(|it| format!("A,foot,{it}\n")).concat()));
    let men: Vec<_> = roster.troops.iter().map(|it| it.men).collect();
    assert_eq!(men, [&[Some(600); 6][..], &[None; 2]].concat());
    assert_accounts_for(&roster, &["`c. 600` under `Men` is 600 men", "`6 guns` under `Men`"]);
}

#[test]
fn morale_that_is_a_rating_is_not_taken_for_a_save_in_silence() {
    let army =
        |best, worst| format!("Unit,Type,Morale\nA,Guard Infantry,{best}\nB,Militia,{worst}");
    assert_refused(army("9", "2"), "cell C2: `9` under `Morale` is not a save");
    assert_refused(army("Elite", "Raw"), "cell C3: `Raw` under `Morale` is not a save");
    assert_accounts_for(&read(army("5", "2")), &["if it is a rating, rename the column"]);
    assert!(!read(army("3", "5")).account.text().contains("rating"));
    let saves: Vec<_> = read(army("7+", "0")).troops.iter().map(|it| it.profile.save).collect();
    assert_eq!(saves, [7, 7]);
}

#[test]
fn a_formation_is_drill_or_a_command_by_its_whole_column() {
    let roster = read(
        "Unit,Type,Formation\nA,foot,Attack Column\nB,foot,Column of March\nC,guns,Unlimbered\n\
         D,foot,Checkerboard",
    );
    let formations: Vec<_> = roster.troops.iter().map(|it| it.formation).collect();
    let expected =
        [Some(Formation::Column), Some(Formation::March), Some(Formation::Deployed), None];
    assert_eq!(formations, expected);
    assert!(roster.troops.iter().all(|it| it.post.brigade.is_none()));
    let roster = read("Unit,Type,Formation\nA,foot,1st Column\nB,foot,Line\nC,foot,Reserve");
    assert_eq!(order_of_battle(&roster), ["1st Column: A", "Line: B", "Reserve: C"]);
}

#[test]
fn a_battalion_is_named_with_its_regiment_and_a_ditto_is_the_cell_above() {
    let roster = read("Regiment,Battalion,Type\n60th,1st,Rifles\n,2nd,ditto");
    assert_eq!(order_of_battle(&roster), [": 60th / 1st", ": 60th / 2nd"]);
    assert_eq!(types(&roster), ["rifles"; 2]);
}

#[test]
fn json_is_refused_as_what_it_is() {
    assert_refused(r#"{ "roster": { "forces": [] } }"#, "an army list in JSON");
    assert_refused(r#"[{"Unit": "A", "Type": "foot"}]"#, "it is JSON, and not a roster");
    assert_refused(r#"{"sabretache": "record"}"#, "it is the record of a battle");
}
