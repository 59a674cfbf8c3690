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
    one_step_to_fire = 0.8, 0.24;
    two_steps_to_fire = 0.6, 0.18;
    run_up = 0.7, 0.21;
    charge_doubt = 0.05, 0.03;
    broken_stake = 0.3, 0.09;
    uncounted_stake = 0.7, 0.21;
    brink = 0.6, 0.18;
    frail_out_of_fight = 0.3, 0.09;
    unfit_pull = 0.1, 0.03;
    unfit_caution = 1.3, 0.39;
    horse_pull = 0.7, 0.21;
    horse_caution = 1.0, 0.3;
    guns_pull = 0.6, 0.18;
    guns_caution = 1.0, 0.3;
    charge = 1.0, 0.3;
    charge_bias = 0.0, 0.03;
    horse_charge_bias = 0.0, 0.03;
    support = 0.04, 0.012;
    joining = 0.1, 0.03;
    after_charge = 0.6, 0.18;
    ambush = 0.4, 0.15;
    ambush_delay = 0.05, 0.015;
    volley = 1.0, 0.3;
    later_volley = 0.6, 0.18;
    crossfire = 0.15, 0.045;
    masking = 0.08, 0.025;
    next_volley = 0.25, 0.075;
    next_charge = 0.2, 0.06;
    next_horse_charge = 0.3, 0.09;
    piling_up = 0.3, 0.09;
    panic = 0.5, 0.15;
    neighbour = 0.01, 0.003;
    readiness = 0.1, 0.03;
    mobility = 0.3, 0.2;
    front = 0.03, 0.009;
    under_fire = 0.7, 0.21;
    chargeable = 0.4, 0.12;
    drawing_fire = 1.5, 0.45;
    stray_fire = 0.15, 0.045;
    relief = 0.25, 0.1;
    relief_of_worn = 0.3, 0.15;
    charge_promise = 0.05, 0.03;
    screened = 0.4, 0.12;
    keeping = 0.5, 0.15;
    objective = 0.05, 0.015;
    objective_at_dusk = 0.6, 0.18;
    restlessness = 0.003, 0.001;
    reforming = 0.01, 0.003;
    awaiting_rally = 0.7, 0.21;
    rally = 0.12, 0.036;
    rally_shaken = 0.35, 0.105;
    sweep_threshold = 0.05, 0.03;
    support_threshold = 0.05, 0.03;
    pull = 0.04, 0.012;
    haste = 1.5, 0.45;
    boldness = 0.5, 0.15;
    daring = 0.3, 0.09;
    desperation = 0.2, 0.06;
    holding_pull = 0.04, 0.012;
    holding_caution = 0.9, 0.27;
    refusing_pull = 0.01, 0.003;
    refusing_caution = 1.2, 0.36;
    refuse_below = -0.3, 0.09;
    no_time_to_refuse = 0.6, 0.18;
    beaten_mark = 3.0, 0.9;
    weak_mark = 1.0, 0.3;
    brittle_mark = 1.0, 0.3;
    lane = 1.0, 0.3;
    objective_mark = 1.0, 0.3;
    objective_mark_at_dusk = 4.0, 1.2;
    crossing = 1.2, 0.36;
    urgency_when_ahead = 0.4, 0.12;
    counterattack_after = 0.5, 0.15;
    counterattack_above = 0.3, 0.09;
    pressed_within = 3.0, 0.9;
    reserve_for_losses = 2.0, 0.6;
    first_reserve = 0.15, 0.045;
    last_reserve = 0.35, 0.105;
}
