use super::table::sort_by_name;

/// One step is a change. It takes a second to drift.
const LEAST_STEPS: f64 = 2.0;

/// The indices of the tokens that a record lists, in its order.
pub fn recorded<E>(
    steps: &[f64],
    mut token: impl FnMut(u32) -> Result<Vec<u16>, E>,
) -> Result<Vec<u32>, E> {
    let drifted = (0..).zip(steps).filter(|(_, steps)| **steps >= LEAST_STEPS);
    let mut indices: Vec<_> = drifted.map(|(index, _)| index).collect();
    sort_by_name(&mut indices, |&index| token(index))?;
    Ok(indices)
}

#[cfg(test)]
mod tests {
    #[test]
    fn tokens_with_two_steps_or_more_are_listed_by_name() {
        let name = |index| Ok::<_, ()>(vec![9 - index as u16]);
        assert_eq!(super::recorded(&[2.0, 1.0, 3.0, 0.0], name), Ok(vec![2, 0]));
    }
}
