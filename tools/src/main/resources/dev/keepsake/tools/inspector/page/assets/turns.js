let last = Promise.resolve();

/**
 * Runs work once all earlier work has ended. A request then knows the revision that the one before
 * it left, even if that came from an editor that has been closed since.
 */
export const inTurn = (work) => (last = last.then(work, work));
