//! Objects and arrays. Each adds its key or index to an error on the way out, which
//! serde_path_to_error cannot do for a key that is read as bytes.

use std::{fmt, marker::PhantomData};

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor,
    value::{BytesDeserializer, MapAccessDeserializer},
};

use super::{Text, within};

/// No list is longer. It keeps every id inside what a Map and a Uint32Array can hold.
pub const MAX_ITEMS: usize = 10_000_000;

/// A derived struct, which on its own would also take an array.
#[derive(serde::Serialize)]
pub struct Object<T, const KEYS_AS_BYTES: bool = false>(pub T);

/// Its unknown keys may hold lone surrogates.
pub type StoredObject<T> = Object<T, true>;

pub struct List<T>(pub Vec<T>);

struct Expecting<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const BYTES: bool> Deserialize<'de> for Object<T, BYTES> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Expecting::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>, const BYTES: bool> Visitor<'de> for Expecting<Object<T, BYTES>> {
    type Value = Object<T, BYTES>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        let members = Members::<A, BYTES> { map, key: Text::default() };
        T::deserialize(MapAccessDeserializer::new(members)).map(Object)
    }
}

struct Members<'de, A, const BYTES: bool> {
    map: A,
    key: Text<'de>,
}

impl<'de, A: MapAccess<'de>, const BYTES: bool> MapAccess<'de> for Members<'de, A, BYTES> {
    type Error = A::Error;

    #[inline]
    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        field: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let Some(key) = self.map.next_key_seed(super::text::Reading::<BYTES>)? else {
            return Ok(None);
        };
        self.key = key;
        field.deserialize(BytesDeserializer::new(&self.key)).map(Some)
    }

    #[inline]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, value: V) -> Result<V::Value, A::Error> {
        let value = self.map.next_value_seed(value);
        value.map_err(|error| within(format_args!(".{}", self.key.lossy()), error))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_seq(Expecting::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Expecting<List<T>> {
    type Value = List<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "an array of at most {MAX_ITEMS} items")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while items.len() <= MAX_ITEMS {
            match array.next_element() {
                Ok(Some(item)) => items.push(item),
                Ok(None) => return Ok(List(items)),
                Err(error) => return Err(within(format_args!("[{}]", items.len()), error)),
            }
        }
        Err(Error::invalid_value(Unexpected::Other("more"), &self))
    }
}
