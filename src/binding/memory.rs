use napi::{Env, Result};

/// Tells V8 how much native memory a small JavaScript object holds, so that it collects in time.
#[derive(Default)]
pub struct Declared(usize);

impl Declared {
    pub fn set(&mut self, env: &Env, bytes: usize) -> Result<()> {
        env.adjust_external_memory(bytes as i64 - self.0 as i64)?;
        self.0 = bytes;
        Ok(())
    }
}
