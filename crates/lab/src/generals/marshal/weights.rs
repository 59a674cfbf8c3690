//! The marshal's judgement, as numbers. None of them is a figure of the rules.
//!
//! Gains and costs are in the worth of a fresh unit, and lengths in moves of infantry. The example
//! `tune` finds the values by self-play, and tries each within about its spread.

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
    one_step_to_fire = 0.772, 0.24;
    two_steps_to_fire = 0.519, 0.18;
    run_up = 0.544, 0.21;
    charge_doubt = -0.0421, 0.03;
    broken_stake = 0.203, 0.09;
    uncounted_stake = 0.456, 0.21;
    brink = 0.56, 0.18;
    frail_out_of_fight = 0.245, 0.09;
    unfit_pull = 0.0724, 0.03;
    unfit_caution = 1.21, 0.39;
    horse_pull = 0.576, 0.21;
    horse_caution = 1.27, 0.3;
    guns_pull = 0.794, 0.18;
    guns_caution = 0.355, 0.3;
    charge = 1.57, 0.3;
    charge_bias = 0.0266, 0.03;
    horse_charge_bias = 0.0348, 0.03;
    support = 0.0461, 0.012;
    joining = 0.057, 0.03;
    after_charge = 0.56, 0.18;
    ambush = 0.546, 0.15;
    ambush_delay = 0.046, 0.015;
    volley = 1.46, 0.3;
    later_volley = 0.501, 0.18;
    crossfire = 0.094, 0.045;
    masking = 0.115, 0.025;
    next_volley = 0.278, 0.075;
    next_charge = 0.139, 0.06;
    next_horse_charge = 0.204, 0.09;
    piling_up = 0.31, 0.09;
    panic = 0.515, 0.15;
    neighbour = 0.0087, 0.003;
    readiness = 0.102, 0.03;
    mobility = 0.0908, 0.2;
    front = 0.031, 0.009;
    under_fire = 0.861, 0.21;
    chargeable = 0.518, 0.12;
    drawing_fire = 1.09, 0.45;
    stray_fire = 0.12, 0.045;
    relief = 0.115, 0.1;
    relief_of_worn = 0.386, 0.15;
    charge_promise = 0.0099, 0.03;
    screened = 0.538, 0.12;
    keeping = 0.388, 0.15;
    objective = 0.0317, 0.015;
    objective_at_dusk = 0.741, 0.18;
    restlessness = 0.0031, 0.001;
    reforming = 0.0073, 0.003;
    awaiting_rally = 0.735, 0.21;
    rally = 0.154, 0.036;
    rally_shaken = 0.475, 0.105;
    sweep_threshold = 0.0666, 0.03;
    support_threshold = 0.0005, 0.03;
    marching_pull = 0.0, 0.02;
    early_urgency = 0.0, 0.1;
    crowding = 0.0, 0.01;
    front_line_frailty = 0.0, 0.03;
    reorder = 0.0, 0.0;
    saving_rally = 0.0, 0.5;
    suppression = 0.0, 0.1;
    suppression_by_friends = 0.0, 0.1;
    straying = 0.0, 0.01;
    foes = 5.0, 0.0;
    checked = 4.0, 0.0;
    marks = 2.0, 0.0;
    finishing = 0.0, 0.15;
    in_cover = 0.0, 0.03;
    second_chance = 0.0, 0.1;
    riding = 0.0, 0.0;
    need_of_orders = 0.08, 0.03;
    further_needs = 0.5, 0.15;
    need_in_fight = 0.15, 0.05;
    blocked = 1.0, 0.15;
    enfilade = 0.0, 0.15;
    shaken_foe = 1.0, 0.15;
    other_mark = 0.0, 0.15;
    sticking = 0.0, 0.1;
    pull = 0.0263, 0.012;
    haste = 1.74, 0.45;
    boldness = 0.303, 0.15;
    daring = 0.33, 0.09;
    desperation = 0.262, 0.06;
    holding_pull = 0.059, 0.012;
    holding_caution = 1.57, 0.27;
    refusing_pull = 0.009, 0.003;
    refusing_caution = 0.71, 0.36;
    refuse_below = -0.284, 0.09;
    no_time_to_refuse = 0.355, 0.18;
    beaten_mark = 4.44, 0.9;
    weak_mark = 0.627, 0.3;
    brittle_mark = 1.1, 0.3;
    lane = 0.776, 0.3;
    objective_mark = 1.08, 0.3;
    objective_mark_at_dusk = 4.63, 1.2;
    crossing = 1.43, 0.36;
    urgency_when_ahead = 0.54, 0.12;
    counterattack_after = 0.508, 0.15;
    counterattack_above = 0.346, 0.09;
    pressed_within = 2.17, 0.9;
    reserve_for_losses = 2.25, 0.6;
    first_reserve = 0.127, 0.045;
    last_reserve = 0.209, 0.105;
}
