//! Compares a trace with the executable's. The integration tests include this file too.

/// Fails at the first line that differs, and says how to look into it.
pub fn compare(ours: &[String], theirs: &str) -> Result<(), String> {
    for (tick, (ours, theirs)) in (1..).zip(ours.iter().zip(theirs.lines())) {
        if ours != theirs {
            return Err(format!(
                "tick {tick} differs\n  ours:   {ours}\n  theirs: {theirs}\n\
                 Compare `gloom trace` and tests/oracle/replay.py with --until {tick} --dump."
            ));
        }
    }
    let (ours, theirs) = (ours.len(), theirs.lines().count());
    if ours == theirs {
        Ok(())
    } else {
        Err(format!("we have {ours} lines, and the executable has {theirs}"))
    }
}
