use std::{cell::RefCell, rc::Rc};

use napi::bindgen_prelude::*;
use napi_derive::napi;

use super::{Scratch, memory::Declared, strings::with_units};
use crate::ledger;

struct State {
    ledger: ledger::Ledger,
    memory: Declared,
}

#[napi(custom_finalize)]
pub struct Ledger(Rc<RefCell<State>>);

#[napi]
impl Ledger {
    #[napi(constructor, catch_unwind)]
    pub fn new(cap: f64) -> Self {
        // The cast saturates, which is what `Infinity` needs.
        let ledger = ledger::Ledger::new(cap as usize);
        Self(Rc::new(RefCell::new(State { ledger, memory: Declared::default() })))
    }

    /// A function that notes a key, and returns whether it opened a new row. It is a closure
    /// because a method spends half of each call on unwrapping and borrowing its receiver.
    #[napi(catch_unwind)]
    pub fn noter<'env>(&self, env: &'env Env) -> Result<Function<'env, String, bool>> {
        let state = Rc::clone(&self.0);
        env.create_function_from_closure("note", move |call| {
            let State { ledger, memory } = &mut *state.borrow_mut();
            let opened = with_units(call.first_arg()?, |key| ledger.note(key))?;
            if opened {
                memory.set(call.env, ledger.heap_bytes())?;
            }
            Ok(opened)
        })
    }

    #[napi(catch_unwind)]
    pub fn edits(&self, #[napi(ts_arg_type = "Float64Array")] into: Scratch) {
        let state = self.0.borrow();
        into.iter_mut().zip(state.ledger.edits()).for_each(|(slot, &edits)| *slot = edits as f64);
    }
}

impl ObjectFinalize for Ledger {
    fn finalize(self, env: Env) -> Result<()> {
        self.0.borrow_mut().memory.set(&env, 0)
    }
}
