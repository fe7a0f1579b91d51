use std::{cell::RefCell, rc::Rc};

use napi::{JsString, bindgen_prelude::*};
use napi_derive::napi;

use super::{
    memory::Declared,
    strings::{element, utf8, with_units},
};
use crate::ledger::{self, file_key};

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
        // Weak, because V8 collects a function much later than an object, and would keep the rows.
        let state = Rc::downgrade(&self.0);
        env.create_function_from_closure("note", move |call| {
            let state = state.upgrade().ok_or_else(|| Error::from_reason("the ledger is gone"))?;
            let State { ledger, memory } = &mut *state.borrow_mut();
            let opened = with_units(call.first_arg()?, |key| ledger.note(key))??;
            if opened {
                memory.set(call.env, ledger.heap_bytes())?;
            }
            Ok(opened)
        })
    }

    /// Returns the indices of the keys that opened a new row.
    #[napi(catch_unwind)]
    pub fn absorb(
        &self,
        env: &Env,
        #[napi(ts_arg_type = "string[]")] keys: Array,
        edits: Vec<f64>,
        dropped: f64,
    ) -> Result<Vec<u32>> {
        let rows = (0..).zip(edits).map(|(row, edits)| Ok((element(&keys, row)?, edits as u64)));
        let State { ledger, memory } = &mut *self.0.borrow_mut();
        let opened = ledger.absorb(&rows.collect::<Result<Vec<_>>>()?, dropped as u64)?;
        memory.set(env, ledger.heap_bytes())?;
        Ok(opened)
    }

    #[napi(catch_unwind)]
    pub fn dropped(&self) -> f64 {
        self.0.borrow().ledger.dropped() as f64
    }

    #[napi(catch_unwind)]
    pub fn edits<'env>(&self, env: &'env Env) -> Result<Float64ArraySlice<'env>> {
        let edits =
            Vec::from_iter(self.0.borrow().ledger.edits().iter().map(|&edits| edits as f64));
        Float64ArraySlice::copy_from(env, edits)
    }
}

impl ObjectFinalize for Ledger {
    fn finalize(self, env: Env) -> Result<()> {
        self.0.borrow_mut().memory.set(&env, 0)
    }
}

#[napi(catch_unwind)]
pub fn file_key<'env>(env: &'env Env, path: JsString, cwd: JsString) -> Result<JsString<'env>> {
    let key = file_key::of(&utf8(path)?, &utf8(cwd)?)?;
    match key.to_str() {
        Some(key) => env.create_string(key),
        None => env.create_string_utf16(file_key::escaped(&key)),
    }
}
