//! Points and rectangles on a surface. x grows rightwards and y downwards.

/// A place on a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

/// A width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub struct Size {
    pub w: f32,
    pub h: f32,
}

/// A rectangle, by its top left corner and its size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Rect {
    /// The rectangle with this corner and size.
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    /// The rectangle of this size about a point.
    pub fn around(centre: Point, w: f32, h: f32) -> Self {
        Self::new(centre.x - w / 2.0, centre.y - h / 2.0, w, h)
    }

    /// Its size.
    pub fn size(self) -> Size {
        Size {
            w: self.w,
            h: self.h,
        }
    }

    /// The x of its right edge.
    pub fn right(self) -> f32 {
        self.x + self.w
    }

    /// The y of its bottom edge.
    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    /// Its middle.
    pub fn centre(self) -> Point {
        Point {
            x: self.x + self.w / 2.0,
            y: self.y + self.h / 2.0,
        }
    }

    /// Whether a point is inside, the top and left edges included.
    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Moved.
    pub fn shifted(self, dx: f32, dy: f32) -> Self {
        Self {
            x: self.x + dx,
            y: self.y + dy,
            ..self
        }
    }

    /// With a margin taken from each side. A negative one grows it.
    pub fn inset(self, dx: f32, dy: f32) -> Self {
        self.centred(self.w - 2.0 * dx, self.h - 2.0 * dy)
    }

    /// Another size about the same middle.
    pub fn centred(self, w: f32, h: f32) -> Self {
        Self::around(self.centre(), w.max(0.0), h.max(0.0))
    }

    /// Grown or shrunk about its middle.
    pub fn scaled(self, factor: f32) -> Self {
        self.centred(self.w * factor, self.h * factor)
    }

    /// Removes a strip from the top and returns it.
    pub fn take_top(&mut self, h: f32) -> Self {
        let strip = Self {
            h: h.min(self.h),
            ..*self
        };
        *self = Self {
            y: strip.bottom(),
            h: self.h - strip.h,
            ..*self
        };
        strip
    }

    /// Removes a strip from the bottom and returns it.
    pub fn take_bottom(&mut self, h: f32) -> Self {
        let rest = self.take_top((self.h - h).max(0.0));
        std::mem::replace(self, rest)
    }

    /// Removes a strip from the left and returns it.
    pub fn take_left(&mut self, w: f32) -> Self {
        let strip = Self {
            w: w.min(self.w),
            ..*self
        };
        *self = Self {
            x: strip.right(),
            w: self.w - strip.w,
            ..*self
        };
        strip
    }

    /// Removes a strip from the right and returns it.
    pub fn take_right(&mut self, w: f32) -> Self {
        let rest = self.take_left((self.w - w).max(0.0));
        std::mem::replace(self, rest)
    }

    /// One of `count` equal columns with gaps between them.
    pub fn column(self, index: usize, count: usize, gap: f32) -> Self {
        let pitch = (self.w + gap) / count as f32;
        Self {
            x: self.x + pitch * index as f32,
            w: pitch - gap,
            ..self
        }
    }

    /// One of `count` equal rows with gaps between them.
    pub fn row(self, index: usize, count: usize, gap: f32) -> Self {
        let pitch = (self.h + gap) / count as f32;
        Self {
            y: self.y + pitch * index as f32,
            h: pitch - gap,
            ..self
        }
    }

    /// With each edge on the nearest multiple of a step.
    pub fn snapped(self, step: Size) -> Self {
        // An edge half-way between two steps goes to the lower, whatever the rounding errors.
        let snap = |value: f32, step: f32| (value / step + 0.499).floor() * step;
        let x = snap(self.x, step.w);
        let y = snap(self.y, step.h);
        let right = snap(self.right(), step.w);
        let bottom = snap(self.bottom(), step.h);
        Self::new(x, y, right - x, bottom - y)
    }
}
