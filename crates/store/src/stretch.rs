//! Long loops, a stretch at a time.
//!
//! Browsers optimise a wasm function between calls, never during one. A loop over every row inside
//! a function that is called once would run unoptimised to its end.

pub const STRETCH: usize = 1 << 14;

/// Runs one stretch of a long loop as a call of its own.
#[inline(never)]
pub fn stretch<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Walks two columns side by side, as far as the shorter goes.
#[inline(always)]
pub fn each_pair<A: Copy, B: Copy>(a: &[A], b: &[B], take: impl FnMut(A, B)) {
    // By value, so that what `take` holds stays in registers.
    #[inline(never)]
    fn walk<A: Copy, B: Copy, F: FnMut(A, B)>(a: &[A], b: &[B], mut take: F) -> F {
        a.iter().zip(b).for_each(|(&a, &b)| take(a, b));
        take
    }
    let _ = a.chunks(STRETCH).zip(b.chunks(STRETCH)).fold(take, |take, (a, b)| walk(a, b, take));
}

#[inline(always)]
pub fn mapped<A: Copy, T>(values: &[A], map: impl Fn(A) -> T + Copy) -> Vec<T> {
    let mut all = Vec::with_capacity(values.len());
    for values in values.chunks(STRETCH) {
        stretch(|| all.extend(values.iter().map(move |&value| map(value))));
    }
    all
}
