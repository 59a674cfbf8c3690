use super::listing::cell::{NotDice, dice, rated, whole};
use super::listing::sheet::letters;

#[test]
fn whole_numbers_are_read_as_each_country_writes_them() {
    let ways = ["1200", "1,200", "1.200", "1 200", "1\u{a0}200", "1'200", "1,200 men", "1.2e3"];
    for text in ways.into_iter().chain(["1200.0", "1200,00", "1,200.00", "１２００"]) {
        assert_eq!(whole(text), Some(1200), "{text}");
    }
    assert_eq!(["4+", "4 +", "+2 Bonus Attacks", "−1"].map(whole), [4, 4, 2, -1].map(Some));
    for text in ["1,2", "12,34", "4.5", "NaN", "inf", "1e99", "#REF!", "about 500", "3-2", ""] {
        assert_eq!(whole(text), None, "{text}");
    }
}

#[test]
fn dice_are_one_figure_or_three() {
    for text in ["3-2-1", "3/2/1", "3 – 2 – 1", "'3-2-1", "=\"3-2-1\"", "[3, 2, 1]"] {
        assert_eq!(dice(text), Ok([3, 2, 1]), "{text}");
    }
    assert_eq!(dice("3"), Ok([3; 3]));
    assert_eq!(["3-2", "-3-2-1", "many"].map(dice), [Err(NotDice::Other); 3]);
}

#[test]
fn dice_that_became_a_date_are_known_for_one() {
    for text in ["03/02/2001", "3/2/01", "2001-02-03", "03.02.01", "3-Feb-01", "Mar 2", "36925"] {
        assert_eq!(dice(text), Err(NotDice::Date), "{text}");
    }
}

#[test]
fn a_rating_may_follow_a_name() {
    assert_eq!(["Picton (8)", "Picton (SR 8)"].map(rated), [("Picton", Some(8)); 2]);
    assert_eq!(rated("Picton (1815)"), ("Picton (1815)", None));
}

#[test]
fn columns_are_lettered_as_in_a_spreadsheet() {
    assert_eq!([0, 25, 26, 702].map(letters), ["A", "Z", "AA", "AAA"]);
}
