//! The marshal's judgement, as numbers. None of them is a figure of the rules.
//!
//! Gains and costs are in the worth of a fresh unit, and lengths in moves of infantry. The example
//! `tune` finds the values by self-play, and tries each within about its spread. One with no
//! spread is set by eye, so that his troops keep their lines and his attacks are pressed.

/// Declares [`Weights`] from a list of `name = value, spread;`.
macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $spread:literal;)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Weights {
            $($(#[$doc])* pub(super) $name: f64,)*
        }

        impl Weights {
            pub const TUNED: Self = Self { $($name: $value,)* };

            /// Each one's name, its spread and its value.
            pub fn each(&mut self) -> impl Iterator<Item = (&'static str, f64, &mut f64)> {
                [$((stringify!($name), $spread, &mut self.$name),)*].into_iter()
            }
        }
    };
}

weights! {
    // ---- What a unit is worth to its army ----
    /// In a broken brigade.
    broken_stake = 0.193, 0.09;
    /// If it counts for nothing in its brigade, as guns mostly do not.
    uncounted_stake = 0.7, 0.0;
    /// How much more as its brigade nears breaking.
    brink = 0.691, 0.18;

    // ---- What a unit threatens in its next turn ----
    /// The likelihood that it takes a step to fire better, if it can.
    one_step_to_fire = 0.758, 0.24;
    /// Likewise two.
    two_steps_to_fire = 0.476, 0.18;
    /// Likewise a run-up to charge.
    run_up = 0.465, 0.21;
    /// Added to the gain of a charge that it might make.
    charge_doubt = -0.0265, 0.03;
    /// The share of its threat that is left when a friend is in its way.
    blocked = 0.637, 0.15;

    // ---- Its own fire and threats ----
    /// A volley in this turn.
    volley = 2.15, 0.3;
    /// The same, under rules by which the enemy moves first.
    later_volley = 0.506, 0.18;
    /// How much more for each friend with the same target.
    crossfire = 0.062, 0.045;
    /// The best volley that it threatens.
    next_volley = 0.32, 0.075;
    /// The best charge that foot threatens.
    next_charge = 0.131, 0.06;
    /// The same for horse.
    next_horse_charge = 0.18, 0.09;
    /// The close volley of its formation, wherever it is.
    readiness = 0.25, 0.03;

    // ---- Charges ----
    /// The gain of a charge.
    charge = 2.0, 0.3;
    /// Added for foot, where the issue is in doubt.
    charge_bias = 0.0283, 0.03;
    /// The same for horse.
    horse_charge_bias = 0.12, 0.0;
    /// What a charge is credited with until the rules have been asked about it.
    charge_promise = 0.15, 0.0;
    /// For each point of support that it has beyond its target's.
    support = 0.0541, 0.012;
    /// For horse, when others of its brigade charge in the same turn.
    together = 0.3, 0.0;
    /// For a target that a friend is fighting already.
    joining = 0.066, 0.03;
    /// The share that counts of the place where it ends.
    after_charge = 0.729, 0.18;
    /// The least gain for which it sweeps on.
    sweep_threshold = 0.0393, 0.03;
    /// The least for which it charges in the enemy's turn.
    support_threshold = 0.0335, 0.05;

    // ---- Danger ----
    /// The fire that an enemy threatens it with.
    under_fire = 1.19, 0.21;
    /// Added if it stands close before him and cannot fire back.
    unanswered_fire = 1.5, 0.0;
    /// The charge that he threatens.
    chargeable = 0.505, 0.12;
    /// The same if he is horse, which catches foot out of square when it is disordered or outflanked.
    chargeable_by_horse = 1.5, 0.0;
    /// The same for horse, which gains little by running from horse.
    horse_chargeable = 0.25, 0.0;
    /// How much worse several threats are than their sum.
    piling_up = 0.294, 0.09;
    /// How fast his fire turns on it as it comes nearer than a friend.
    drawing_fire = 1.04, 0.45;
    /// The least share of his fire that it fears.
    stray_fire = 0.141, 0.045;
    /// What its friend is spared if it does draw that fire.
    relief = 0.093, 0.1;
    /// How much more if the friend is worn.
    relief_of_worn = 0.58, 0.15;
    /// The share of a threat that is left behind a friend.
    screened = 0.478, 0.12;
    /// The threat of a support charge on its advance.
    ambush = 0.604, 0.15;
    /// What such a charge costs it even if it fails.
    ambush_delay = 0.0465, 0.015;
    /// What it makes of danger when it is shaken or of a broken brigade.
    unfit_caution = 1.01, 0.39;
    /// The same for horse.
    horse_caution = 0.8, 0.0;
    /// The same for guns.
    guns_caution = 0.9, 0.0;

    // ---- Friends ----
    /// For each of two that are near it in the fight.
    neighbour = 0.00985, 0.003;
    /// For one just before or behind it.
    crowding = 0.22, 0.0;
    /// For one close by that faces another way.
    askew = 0.2, 0.0;
    /// For one whose fire it masks.
    masking = 0.122, 0.025;
    /// The harm that it and a friend would do each other by routing.
    panic = 2.0, 0.0;
    /// How likely any friend in the fight seems to rout, to a unit that is not in it.
    front_line_frailty = 0.4, 0.0;
    /// The share of a worn friend's likelihood that is left out of the fight.
    frail_out_of_fight = 0.257, 0.09;
    /// For each move that it is beyond its brigade's wing.
    straying = 0.039, 0.01;

    // ---- Ground ----
    /// For each move nearer to what its brigade attacks.
    pull = 0.03, 0.0;
    /// Added until the enemy is within its reach.
    marching_pull = 0.1, 0.0;
    /// For each move nearer to its post.
    holding_pull = 0.07, 0.0;
    /// For each move that it does not leave its place.
    refusing_pull = 0.0075, 0.003;
    /// The share of any pull that it feels when it is shaken or of a broken brigade.
    unfit_pull = 0.0692, 0.03;
    /// The same for horse.
    horse_pull = 0.8, 0.0;
    /// The same for guns.
    guns_pull = 0.614, 0.18;
    /// The share of its next move that counts as made.
    mobility = 0.264, 0.1;
    /// For being at its own edge of the table in the fight, where it has no ground to give.
    cornered = 0.0805, 0.03;
    /// For each move that a steady unit falls back, unless its brigade refuses.
    flinching = 0.05, 0.0;
    /// For each quarter turn, roughly, that it is from facing its brigade's way.
    front = 0.08, 0.0;
    /// For standing on an objective.
    objective = 0.0183, 0.015;
    /// Added by the last turn.
    objective_at_dusk = 0.74, 0.18;
    /// The share of that, if its side holds the objective already.
    keeping = 0.309, 0.15;
    /// The least gain for which it moves.
    restlessness = 0.00305, 0.001;
    /// For a change of formation.
    reforming = 0.00765, 0.003;

    // ---- Commanders ----
    /// A rally of a steady unit.
    rally = 0.154, 0.036;
    /// A rally of a shaken one.
    rally_shaken = 0.52, 0.105;
    /// The share of a rally that it reckons to lose by using its initiative.
    awaiting_rally = 0.748, 0.21;
    /// A blunder, for each unit in it.
    blunder = 0.118, 0.05;
    /// How much any unit wants its brigadier near it.
    need_of_orders = 0.079, 0.03;
    /// How much more it wants a commander when the enemy is near.
    need_in_fight = 0.112, 0.05;
    /// What the needs of all but the neediest count for.
    further_needs = 0.561, 0.15;

    // ---- The plan ----
    /// How urgent the first turn is for a side that would lose at nightfall.
    early_urgency = 0.4, 0.0;
    /// The share of the day's urgency that a side feels which would win.
    urgency_when_ahead = 0.504, 0.12;
    /// How much harder an attack presses for urgency.
    haste = 1.7, 0.0;
    /// How much harder for the balance of strength.
    boldness = 0.336, 0.15;
    /// How much less it minds danger for urgency.
    desperation = 0.324, 0.06;
    /// How much less for the balance of strength.
    daring = 0.292, 0.09;
    /// What a brigade that holds makes of danger.
    holding_caution = 1.12, 0.3;
    /// The same for one that refuses.
    refusing_caution = 0.925, 0.3;
    /// The balance under which a brigade refuses.
    refuse_below = -0.274, 0.09;
    /// The balance under which horse covers foot.
    cover_below = -0.113, 0.1;
    /// The urgency over which neither is done.
    no_time_to_refuse = 0.398, 0.18;
    /// The share of the day after which a side that is behind leaves its posts.
    counterattack_after = 0.62, 0.15;
    /// The balance over which a brigade that holds attacks an enemy who presses it.
    counterattack_above = 0.315, 0.09;
    /// How near such an enemy is.
    pressed_within = 2.3, 0.9;
    /// The share of the day after which the foremost reserve goes in.
    first_reserve = 0.2, 0.0;
    /// How much later the hindmost does.
    last_reserve = 0.141, 0.105;
    /// How much sooner for the share of the army that is lost.
    reserve_for_losses = 2.58, 0.6;

    // ---- What to attack, in moves that a brigade will go for it ----
    /// An enemy brigade, by the balance of strength about it.
    weak_mark = 0.785, 0.3;
    /// One that is about to break.
    brittle_mark = 1.14, 0.3;
    /// Taken off for one that is broken.
    beaten_mark = 4.67, 0.9;
    /// An objective.
    objective_mark = 0.94, 0.3;
    /// Added by the last turn.
    objective_mark_at_dusk = 3.42, 1.2;
    /// How far to one side an enemy may be, and still be straight ahead.
    lane = 1.13, 0.3;
    /// How much further off a place seems for being to one side.
    crossing = 1.73, 0.36;
}

impl Weights {
    /// For `search` and for playouts. His horse needs no spur and his foot little warning, since he
    /// finds by playouts the charges that pay.
    pub(super) const SOBER: Self = Self {
        charge: 1.4,
        chargeable_by_horse: 0.9,
        crowding: 0.12,
        askew: 0.1,
        front: 0.06,
        horse_charge_bias: 0.03,
        together: 0.1,
        unanswered_fire: 0.7,
        horse_chargeable: 0.5,
        horse_caution: 1.2,
        ..Self::TUNED
    };
}
