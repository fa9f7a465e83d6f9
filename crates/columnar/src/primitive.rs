use arrow_array::{Array, ArrowPrimitiveType, cast::AsArray};

/// Converts every slot of a primitive array, the null ones too, whose contents may be anything.
pub fn map<T: ArrowPrimitiveType, U, C: FromIterator<U>>(
    array: &dyn Array,
    convert: impl FnMut(T::Native) -> U,
) -> C {
    array.as_primitive::<T>().values().iter().copied().map(convert).collect()
}
