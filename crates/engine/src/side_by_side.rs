//! Spreads independent pieces of work over the processor's cores.

use std::{sync::Mutex, thread};

use milepost_model::Arrange;

/// The result of `work` on each piece, in their order. WebAssembly has no threads, so there they
/// are done in turn.
pub fn map<P: Send, R: Send>(pieces: Vec<P>, work: impl Fn(P) -> R + Sync) -> Vec<R> {
    if cfg!(target_family = "wasm") || pieces.len() < 2 {
        return pieces.into_iter().map(work).collect();
    }
    let threads = thread::available_parallelism().map_or(1, usize::from).min(pieces.len());
    let queue = Mutex::new(pieces.into_iter().enumerate());
    let next = || queue.lock().ok()?.next();
    let drain = || Vec::from_iter(std::iter::from_fn(next).map(|(at, piece)| (at, work(piece))));
    let mut results = thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(drain)).collect();
        let mut results = drain();
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.arrange_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_their_pieces() {
        let squares = super::map((0..1000_u64).collect(), |number| number * number);
        assert_eq!(squares, Vec::from_iter((0..1000).map(|number| number * number)));
    }
}
