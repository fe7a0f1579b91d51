use std::{fmt, marker::PhantomData};

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Checked, Expected, Leaf, Located, Text};

/// An object or array that is read in the same pass as its parent. It gives `None` for the other.
pub trait Container<'de>: Sized {
    const EXPECTED: Expected;

    fn from_object<A: MapAccess<'de>>(object: A) -> Result<Option<Self>, A::Error> {
        for_each_key(object, |_, _| Ok(false)).map(|()| None)
    }

    fn from_array<A: SeqAccess<'de>>(array: A) -> Result<Option<Self>, A::Error> {
        IgnoredAny.visit_seq(array).map(|_| None)
    }
}

/// A field that should hold the container `T`, or the source text of what it holds instead.
#[derive(Debug)]
pub enum Nested<T> {
    Is(T),
    Other(Option<Box<str>>),
}

impl<T> Default for Nested<T> {
    fn default() -> Self {
        Self::Other(None)
    }
}

impl<'de, T: Container<'de>> Nested<T> {
    pub fn get(self) -> Checked<T> {
        match self {
            Self::Is(container) => Ok(container),
            Self::Other(source) => Err(Leaf(source.as_deref().unwrap_or("")).fault(T::EXPECTED)),
        }
    }

    pub fn optional(self) -> Checked<Option<T>> {
        match &self {
            Self::Other(source) if source.as_deref().is_none_or(|text| text == "null") => Ok(None),
            _ => self.get().map(Some),
        }
    }
}

impl<'de, T: Deserialize<'de>> Nested<Vec<T>> {
    /// Checks every item of the array, naming the index of the first that fails.
    pub fn each<U>(self, mut check: impl FnMut(T) -> Checked<U>) -> Checked<Vec<U>> {
        let items = self.get()?.into_iter().enumerate();
        items.map(|(index, item)| check(item).at_index(index)).collect()
    }
}

impl<'de, T: Deserialize<'de>> Container<'de> for Vec<T> {
    const EXPECTED: Expected = Expected::ARRAY;

    fn from_array<A: SeqAccess<'de>>(mut array: A) -> Result<Option<Self>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = array.next_element()? {
            items.push(item);
        }
        Ok(Some(items))
    }
}

/// Offers each key to `read`, and skips the values that it does not take.
#[inline]
pub fn for_each_key<'de, A: MapAccess<'de>>(
    mut object: A,
    mut read: impl FnMut(&[u8], &mut A) -> Result<bool, A::Error>,
) -> Result<(), A::Error> {
    while let Some(Leaf(key)) = object.next_key()? {
        if !read(&Text(key).bytes(), &mut object)? {
            object.next_value::<IgnoredAny>()?;
        }
    }
    Ok(())
}

/// Declares a struct of the keys to keep from an object. The last of a repeated key wins.
macro_rules! object {
    ($visibility:vis struct $name:ident<$a:lifetime> { $($key:literal => $field:ident: $type:ty,)+ }) => {
        #[derive(Default)]
        $visibility struct $name<$a> { $($field: $type,)+ }

        impl<$a> $crate::json::Container<$a> for $name<$a> {
            const EXPECTED: $crate::json::Expected = $crate::json::Expected::OBJECT;

            fn from_object<A: serde::de::MapAccess<$a>>(object: A) -> Result<Option<Self>, A::Error> {
                let mut fields = Self::default();
                $crate::json::for_each_key(object, |key, object| {
                    match key {
                        $($key => fields.$field = object.next_value()?,)+
                        _ => return Ok(false),
                    }
                    Ok(true)
                })?;
                Ok(Some(fields))
            }
        }
    };
}
pub(crate) use object;

impl<'de, T: Container<'de>> Deserialize<'de> for Nested<T> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue(PhantomData))
    }
}

struct AnyValue<T>(PhantomData<T>);

#[cold]
fn other<T>(source: impl ToString) -> Nested<T> {
    Nested::Other(Some(source.to_string().into()))
}

impl<'de, T: Container<'de>> Visitor<'de> for AnyValue<T> {
    type Value = Nested<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Self::Value, A::Error> {
        Ok(T::from_object(object)?.map_or_else(|| other("{}"), Nested::Is))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, array: A) -> Result<Self::Value, A::Error> {
        Ok(T::from_array(array)?.map_or_else(|| other("[]"), Nested::Is))
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(other("null"))
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Self::Value, E> {
        Ok(other(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Self::Value, E> {
        Ok(other(value))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Self::Value, E> {
        Ok(other(value))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Self::Value, E> {
        Ok(other(value))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Self::Value, E> {
        Ok(other(serde_json::Value::from(value)))
    }
}
