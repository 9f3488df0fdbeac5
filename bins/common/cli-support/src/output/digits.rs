//! Table-based decimal formatting, eight digits at a time. It dominates the cost of long outputs.

const EIGHT_DIGITS: u64 = 100_000_000;
const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// The four digits of every number below 10,000, one per byte, in little-endian order.
static FOUR_DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut n = 0;
    while n < 10_000 {
        table[n as usize] =
            n / 1000 + ((n / 100 % 10) << 8) + ((n / 10 % 10) << 16) + ((n % 10) << 24);
        n += 1;
    }
    table
};

/// The digits of a number below 1,000, without leading zeros, and their count.
#[derive(Clone, Copy)]
struct Small {
    text: [u8; 4],
    len: u8,
}

/// The original problems need no larger numbers.
static SMALL: [Small; 1000] = {
    let mut table = [Small { text: [0; 4], len: 0 }; 1000];
    let mut n = 0;
    while n < 1000 {
        let len = 1 + (n >= 10) as u8 + (n >= 100) as u8;
        let digits = FOUR_DIGITS[n] + u32::from_le_bytes([b'0'; 4]);
        table[n] = Small { text: (digits >> (8 * (4 - len))).to_le_bytes(), len };
        n += 1;
    }
    table
};

/// Writes `number` in decimal at the start of `buffer`, and returns its length. The rest of the
/// first 24 bytes may be overwritten.
#[inline(always)]
pub(super) fn write_decimal(buffer: &mut [u8], number: i64) -> usize {
    // Cast to unsigned, a negative number is too large for both fast paths.
    let magnitude = number.cast_unsigned();
    if let Some(small) = usize::try_from(magnitude).ok().and_then(|offset| SMALL.get(offset)) {
        buffer[..4].copy_from_slice(&small.text);
        // The remainder is a no-op that lets the compiler elide a bounds check.
        usize::from(small.len) % small.text.len()
    } else if magnitude < EIGHT_DIGITS {
        write_trimmed(buffer, to_eight_digits(magnitude))
    } else {
        buffer[0] = b'-';
        let sign_len = usize::from(number < 0);
        sign_len + write_unsigned(&mut buffer[sign_len..], number.unsigned_abs())
    }
}

#[inline(always)]
fn write_unsigned(buffer: &mut [u8], number: u64) -> usize {
    if number < EIGHT_DIGITS {
        write_trimmed(buffer, to_eight_digits(number))
    } else {
        write_long(buffer, number)
    }
}

/// Writes eight digits without their leading zeros.
#[inline(always)]
fn write_trimmed(buffer: &mut [u8], digits: u64) -> usize {
    // Setting a bit in the last digit's byte ensures that 0 keeps one digit.
    const LAST_DIGIT: u64 = 1 << 56;
    let leading_zeros = (digits | LAST_DIGIT).trailing_zeros() as usize / 8;
    buffer[..8].copy_from_slice(&((digits >> (8 * leading_zeros)) + ASCII_ZEROS).to_le_bytes());
    8 - leading_zeros
}

fn write_long(buffer: &mut [u8], number: u64) -> usize {
    let (high, low) = (number / EIGHT_DIGITS, number % EIGHT_DIGITS);
    let len = write_unsigned(buffer, high);
    buffer[len..len + 8].copy_from_slice(&(to_eight_digits(low) + ASCII_ZEROS).to_le_bytes());
    len + 8
}

#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "the number has at most eight digits")]
fn to_eight_digits(number: u64) -> u64 {
    let (high, low) = (number as u32 / 10_000, number as u32 % 10_000);
    u64::from(FOUR_DIGITS[high as usize]) + (u64::from(FOUR_DIGITS[low as usize]) << 32)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn assert_matches_to_string(number: i64) {
        let mut buffer = [0; 24];
        let len = write_decimal(&mut buffer, number);
        assert_eq!(str::from_utf8(&buffer[..len]).unwrap(), number.to_string());
    }

    #[test]
    fn write_decimal_matches_to_string_at_length_boundaries() {
        let edges = (0..19).map(|power| 10_i64.pow(power)).flat_map(|n| [n - 1, n, 1 - n, -n]);
        edges.chain(0..=10_000).chain([i64::MIN, i64::MAX]).for_each(assert_matches_to_string);
    }

    proptest! {
        #![proptest_config(crate::create_seeded_config(4000))]

        #[test]
        fn write_decimal_matches_to_string(number: i64, shift in 0..64) {
            assert_matches_to_string(number >> shift);
        }
    }
}
