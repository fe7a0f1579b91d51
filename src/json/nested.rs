use jiter::{JiterResult, Peek};

use super::{Checked, Cursor, Expected, Leaf, Read};

/// An object or array that is read in the same pass as its parent.
pub trait Container<'a>: Sized {
    const OPENS_WITH: Peek;

    fn read_opened(cursor: &mut Cursor<'a>) -> JiterResult<Self>;
}

/// A field that should hold the container `T`, or what it holds instead.
pub enum Nested<'a, T> {
    Is(T),
    Other(Leaf<'a>),
}

impl<T> Default for Nested<'_, T> {
    fn default() -> Self {
        Self::Other(Leaf::default())
    }
}

impl<'a, T: Container<'a>> Read<'a> for Nested<'a, T> {
    #[inline]
    fn read(cursor: &mut Cursor<'a>) -> JiterResult<Self> {
        if cursor.jiter.peek()? == T::OPENS_WITH {
            T::read_opened(cursor).map(Self::Is)
        } else {
            Leaf::read(cursor).map(Self::Other)
        }
    }
}

impl<'a, T: Container<'a>> Nested<'a, T> {
    #[inline]
    pub fn get(self) -> Checked<T> {
        match self {
            Self::Is(container) => Ok(container),
            Self::Other(leaf) if T::OPENS_WITH == Peek::Array => Err(leaf.fault(Expected::ARRAY)),
            Self::Other(leaf) => Err(leaf.fault(Expected::OBJECT)),
        }
    }

    pub fn optional<U>(self, check: impl FnOnce(Self) -> Checked<U>) -> Checked<Option<U>> {
        match self {
            Self::Other(leaf) if leaf.is_absent() => Ok(None),
            present => check(present).map(Some),
        }
    }
}

/// Declares a struct of the keys to keep from an object. The last of a repeated key wins.
macro_rules! object {
    ($visibility:vis struct $name:ident<$a:lifetime> { $($key:literal => $field:ident: $type:ty,)+ }) => {
        #[derive(Default)]
        $visibility struct $name<$a> { $(pub $field: $type,)+ }

        impl<$a> $crate::json::Container<$a> for $name<$a> {
            const OPENS_WITH: jiter::Peek = jiter::Peek::Object;

            #[inline]
            fn read_opened(cursor: &mut $crate::json::Cursor<$a>) -> jiter::JiterResult<Self> {
                let mut fields = Self::default();
                let mut next = cursor.jiter.known_object()?;
                while let Some(key) = next {
                    match key {
                        $($key => fields.$field = $crate::json::Read::read(cursor)?,)+
                        _ => cursor.skip()?,
                    }
                    next = cursor.jiter.next_key()?;
                }
                Ok(fields)
            }
        }
    };
}
pub(crate) use object;
