use super::{Bounds, Cm, EPSILON, Footprint, Point, Pose};

/// A footprint's way from one pose to another: the centre goes straight while it turns evenly.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub from: Footprint,
    pub to: Pose,
}

impl Motion {
    #[inline]
    pub fn end(&self) -> Footprint {
        self.from.placed(self.to)
    }

    /// The footprint after `share` of the way, from 0 to 1.
    pub fn at(&self, share: f64) -> Footprint {
        if share >= 1.0 {
            return self.end();
        }
        let (start, end) = (self.from.pose.forward, self.to.forward);
        let forward = if share <= 0.0 || start == end {
            start
        } else {
            // Passing through the half-way facing keeps even an about-turn well defined.
            let middle = self.middle_facing();
            let (a, b, part) =
                if share < 0.5 { (start, middle, share) } else { (middle, end, share - 0.5) };
            a.lerp(b, 2.0 * part).normalize()
        };
        self.from.placed(Pose { at: self.from.centre().lerp(self.to.at, share), forward })
    }

    /// The first `share` of the way.
    pub fn cut(&self, share: f64) -> Self {
        Self { from: self.from, to: self.at(share).pose }
    }

    /// The step that the centre takes.
    #[inline]
    pub fn shift(&self) -> Point {
        self.to.at - self.from.centre()
    }

    /// The furthest that a corner is carried.
    pub fn travel(&self) -> Cm {
        if self.from.pose.forward == self.to.forward {
            return self.shift().length();
        }
        let pairs = self.from.corners().into_iter().zip(self.end().corners());
        pairs.map(|(start, end)| start.distance_squared(end)).fold(0.0, f64::max).sqrt()
    }

    /// No point of the footprint goes further than this times the share of the way.
    pub fn top_speed(&self) -> Cm {
        // Each half of the turn is a chord seen from the centre, at worst √2 times as fast.
        let chord = self.from.pose.forward.distance(self.middle_facing());
        let turning = 2.0 * chord / (1.0 - chord * chord / 4.0).sqrt();
        (self.shift().length() + turning * self.from.radius()).max(EPSILON)
    }

    /// A cheap test that is false only if it surely never comes within `limit` of `other`.
    #[inline]
    pub fn may_come_within(&self, other: &Footprint, limit: Cm) -> bool {
        let reach = limit + self.from.radius() + other.radius() + EPSILON;
        super::segment_distance_squared(other.centre(), self.from.centre(), self.to.at)
            <= reach * reach
    }

    /// A box that holds all the ground that it comes within `limit` of.
    #[inline]
    pub fn reach(&self, limit: Cm) -> Bounds {
        Bounds::around([self.from.centre(), self.to.at]).grown(self.from.radius() + limit)
    }

    fn middle_facing(&self) -> Point {
        let sum = self.from.pose.forward + self.to.forward;
        if sum.length_squared() < EPSILON { self.from.pose.right() } else { sum.normalize() }
    }
}
