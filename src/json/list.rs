use jiter::{JiterResult, Peek};

use super::{Checked, Container, Cursor, Leaf, Located, Nested, Read, Text};

/// What an array holds once it is checked.
pub trait Item<'a>: Sized {
    type Unchecked: Read<'a>;

    fn check(item: Self::Unchecked) -> Checked<Self>;
}

impl<'a> Item<'a> for Text<'a> {
    type Unchecked = Leaf<'a>;

    #[inline]
    fn check(item: Leaf<'a>) -> Checked<Self> {
        item.text()
    }
}

/// The items of an array, or the first fault among them. Nothing is kept after a fault, so an
/// array of junk costs no memory.
pub struct Items<T>(Checked<Vec<T>>);

pub type List<'a, T> = Nested<'a, Items<T>>;

impl<'a, T: Item<'a>> List<'a, T> {
    pub fn items(self) -> Checked<Vec<T>> {
        self.get()?.0
    }
}

impl<'a, T: Item<'a>> Container<'a> for Items<T> {
    const OPENS_WITH: Peek = Peek::Array;

    #[inline]
    fn read_opened(cursor: &mut Cursor<'a>) -> JiterResult<Self> {
        let mut checked = Ok(Vec::new());
        let mut next = cursor.jiter.known_array()?;
        while next.is_some() {
            let item = T::Unchecked::read(cursor)?;
            if let Ok(items) = &mut checked {
                match T::check(item).at_index(items.len()) {
                    Ok(item) => items.push(item),
                    Err(fault) => checked = Err(fault),
                }
            }
            next = cursor.jiter.array_step()?;
        }
        Ok(Self(checked))
    }
}
