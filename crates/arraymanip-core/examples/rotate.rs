//! Rotates an array until its largest odd element comes last.

use arraymanip_core::{Array, Error, Parity};

fn main() -> Result<(), Error> {
    let mut array = Array::from_iter([4, 9, 2, 7, 6, 1]);
    if let Some(index) = array.max_index(Parity::Odd) {
        array.exchange(index)?;
    }
    println!("the array: {array:?}");
    println!("its first two even elements: {:?}", array.first(2, Parity::Even)?);
    Ok(())
}
