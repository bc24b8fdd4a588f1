//! Arrays and maps, which always know their size, and changes to them that can be undone.

use std::mem;
use std::sync::Arc;

use super::{Text, Value};
use crate::engine::{MAX_DEPTH, MAX_ITEMS};
use crate::sandbox::weight;

/// The most keys that are searched one by one.
const FEW_KEYS: usize = 16;

/// The items of an array, or those of a map with their keys in alphabetical order.
#[derive(Debug, Clone)]
pub(crate) struct Collection {
    items: Vec<Value>,
    keys: Vec<Text>,
    size: Size,
}

/// What the sandbox needs to know of a value.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Size {
    /// Its weight, by which the work of copying it is counted.
    pub bytes: usize,
    /// No less than the depth of the collections in it.
    depth: u8,
    /// True only if it is all plain data, which a rule can keep.
    pub is_plain: bool,
}

impl Size {
    const fn of(bytes: usize, is_plain: bool) -> Self {
        Self { bytes, depth: 0, is_plain }
    }

    /// Whether it is so far within every limit that nothing need be counted.
    #[inline]
    pub fn is_small(self) -> bool {
        self.bytes < MAX_ITEMS * weight::ITEM && usize::from(self.depth) < MAX_DEPTH
    }

    /// Its size with another value somewhere in it, or more than that.
    #[inline]
    pub fn holding(self, other: Self) -> Self {
        Self {
            bytes: self.bytes + other.bytes + weight::KEY,
            depth: self.depth.saturating_add(other.depth),
            is_plain: self.is_plain && other.is_plain,
        }
    }

    #[inline]
    fn add(&mut self, item: Self) {
        self.bytes += item.bytes;
        self.depth = self.depth.max(item.depth.saturating_add(1));
        self.is_plain &= item.is_plain;
    }
}

/// A change to a value.
#[derive(Debug, Clone)]
pub(crate) enum Edit {
    Replace(Value),
    /// Adds an item to a collection at an index. A map's has a key.
    Insert(usize, Option<Box<Text>>, Value),
    Remove(usize),
}

impl Collection {
    pub fn array(items: Vec<Value>) -> Self {
        Self::new(weight::ARRAY, Vec::new(), items)
    }

    /// `keys` are in alphabetical order.
    pub fn map(keys: Vec<Text>, items: Vec<Value>) -> Self {
        Self::new(weight::MAP + keys.iter().map(|key| weight::key(key)).sum::<usize>(), keys, items)
    }

    fn new(bytes: usize, keys: Vec<Text>, items: Vec<Value>) -> Self {
        let mut size = Size::of(bytes, true);
        items.iter().for_each(|item| size.add(item.size()));
        Self { items, keys, size }
    }

    #[inline]
    pub fn items(&self) -> &[Value] {
        &self.items
    }

    pub fn keys(&self) -> &[Text] {
        &self.keys
    }

    pub fn fields(&self) -> impl Iterator<Item = (&Text, &Value)> {
        self.keys.iter().zip(&self.items)
    }

    /// The index of a map's item.
    #[inline(always)]
    pub fn find(&self, key: &Text) -> Option<usize> {
        if self.keys.len() <= FEW_KEYS {
            return self.keys.iter().position(|own| own == key);
        }
        self.search(key).ok()
    }

    /// The index at which a map has a key, or else would have it.
    pub fn search(&self, key: &str) -> Result<usize, usize> {
        self.keys.binary_search_by(|own| str::cmp(own, key))
    }

    /// The index of an array's item, which a script counts from the end if it is negative.
    #[inline]
    fn position(&self, number: i64) -> Option<usize> {
        let index = if number < 0 { number + self.items.len() as i64 } else { number };
        usize::try_from(index).ok().filter(|index| *index < self.items.len())
    }
}

/// Makes a map of some fields, in any order.
impl FromIterator<(Text, Value)> for Collection {
    fn from_iter<I: IntoIterator<Item = (Text, Value)>>(fields: I) -> Self {
        let mut fields: Vec<_> = fields.into_iter().collect();
        fields.sort_by(|(a, _), (b, _)| str::cmp(a, b));
        let (keys, items) = fields.into_iter().unzip();
        Self::map(keys, items)
    }
}

impl Value {
    #[inline(always)]
    pub fn size(&self) -> Size {
        match self {
            Self::Nothing | Self::Flag(_) | Self::Whole(_) | Self::Number(_) => {
                Size::of(weight::ITEM, true)
            }
            Self::Array(collection) | Self::Map(collection) => collection.size,
            Self::Text(text) => Size::of(weight::text(text.len()), true),
            Self::Points(points) => Size::of(weight::points(points), true),
            Self::Direction(_) | Self::Shape(_) | Self::Seat(_) => Size::of(weight::OTHER, true),
            Self::Other(other) if !other.is_variant() => Size::of(weight::ITEM, other.is_char()),
            _ => Size::of(weight::OTHER, false),
        }
    }

    /// The item that a map has for a key or an array for a number, and its index.
    #[inline(always)]
    pub fn child(&self, key: &Self) -> Option<(usize, &Self)> {
        let (own, index) = match (self, key) {
            (Self::Map(map), Self::Text(key)) => (map, map.find(key)?),
            (Self::Array(array), Self::Whole(number)) => (array, array.position(*number)?),
            _ => return None,
        };
        Some((index, own.items.get(index)?))
    }

    /// Changes the part of it to which some indices lead, and returns what would change that back.
    pub fn edit(&mut self, path: &[u16], edit: Edit) -> Edit {
        match (path.split_first(), edit) {
            (None, Edit::Replace(new)) => Edit::Replace(mem::replace(self, new)),
            (None, Edit::Insert(index, key, item)) => {
                let own = self.collection_mut();
                own.size.add(item.size());
                own.items.insert(index, item);
                if let Some(key) = key {
                    own.size.bytes += weight::key(&key);
                    own.keys.insert(index, *key);
                }
                Edit::Remove(index)
            }
            (None, Edit::Remove(index)) => {
                let own = self.collection_mut();
                let key = (!own.keys.is_empty()).then(|| own.keys.remove(index));
                let item = own.items.remove(index);
                own.size.bytes -= item.size().bytes + key.as_deref().map_or(0, weight::key);
                Edit::Insert(index, key.map(Box::new), item)
            }
            (Some((&index, rest)), edit) => {
                let Collection { items, size, .. } = self.collection_mut();
                let item = &mut items[usize::from(index)];
                size.bytes -= item.size().bytes;
                let undo = item.edit(rest, edit);
                size.add(item.size());
                undo
            }
        }
    }

    /// Gives a collection's item another value, and returns the one that it had.
    #[inline(always)]
    pub fn replace_item(&mut self, index: usize, new: &mut Self) -> Self {
        let Collection { items, size, .. } = self.collection_mut();
        size.bytes -= items[index].size().bytes;
        size.add(new.size());
        let old = mem::take(&mut items[index]);
        items[index].take_from(new);
        old
    }

    #[inline(always)]
    fn collection_mut(&mut self) -> &mut Collection {
        match self {
            Self::Array(collection) | Self::Map(collection) => Arc::make_mut(collection),
            _ => unreachable!("an edit is made for the collection that it changes"),
        }
    }
}
