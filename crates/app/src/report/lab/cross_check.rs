//! What a second general makes of a verdict.

use super::comparison::{at_most, difference, quoted, table, unit_of, verdict};
use super::{Block, Report, many};
use crate::report::figures::thousands;
use lab::study::{Accord, Comparison, CrossCheck};

/// Adds `check` to the report on its first comparison. A disagreement is a warning too.
pub fn add_to(report: &mut Report<'_>, check: CrossCheck<'_>) {
    let (Comparison { base, changed, planned }, general) = (check.second, check.general());
    let mut battles = many(base.battles(), "battle");
    if base.battles() < *planned {
        battles = format!("{battles} of {}", thousands(*planned));
    }
    let found = verdict(base.scenario(), changed, changed.finding(1));
    let judgement = judgement(check);
    if matches!(check.accord(), Accord::Disagree { .. }) {
        report.warnings.push(judgement.clone());
    }
    report.blocks.extend([
        Block::Section("Under another general"),
        Block::Paragraph(format!(
            "Cross-check with {general} on both sides, {battles} each way: {found} {judgement}"
        )),
        Block::Table(table(
            &format!("Under {general}"),
            changed,
            &changed.effects[changed.judged()],
        )),
    ]);
    report.blocks.extend(super::caveat(base.simulation()).map(Block::Note));
}

fn judgement(check: CrossCheck<'_>) -> String {
    match check.accord() {
        Accord::Agree => "The generals agree.".into(),
        Accord::Disagree { effect } => {
            let effects = [check.first, check.second].map(|it| &it.changed.effects[effect]);
            let [[first, _], [second, _]] = effects.map(difference);
            let [ours, theirs] = check.first.base.simulation().generals.0;
            let against = if ours == theirs { String::new() } else { format!(" against {theirs}") };
            format!(
                "The generals disagree. The change moves {} by {first} {} under {ours}{against}, \
                 and by {second} under {}. What it does depends on how the game is played.",
                quoted(&effects[0].label),
                unit_of(effects[0]),
                check.general(),
            )
        }
        Accord::Open(gap) => format!(
            "No disagreement shows, but so few battles could miss one of up to {}.",
            at_most(&check.second.changed, gap)
        ),
    }
}
