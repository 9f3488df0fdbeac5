//! A bitmap with O(1) rank queries: each block of 64 bits stores the number of set bits before it.

const BLOCK_LEN: usize = u64::BITS as usize;

#[derive(Clone, Copy)]
struct Block {
    rank: usize,
    bits: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Bitmap {
    blocks: Vec<Block>,
    len: usize,
    set_count: usize,
}

impl Bitmap {
    #[inline]
    pub(crate) fn push(&mut self, is_set: bool) {
        let (block_index, bit_index) = (self.len / BLOCK_LEN, self.len % BLOCK_LEN);
        if bit_index == 0 {
            self.blocks.push(Block { rank: self.set_count, bits: 0 });
        }
        self.blocks[block_index].bits |= u64::from(is_set) << bit_index;
        self.set_count += usize::from(is_set);
        self.len += 1;
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn is_set(&self, index: usize) -> bool {
        (self.blocks[index / BLOCK_LEN].bits >> (index % BLOCK_LEN)) & 1 == 1
    }

    /// Counts the set bits before `index`, which may equal `len`.
    #[inline]
    pub(crate) fn count_before(&self, index: usize) -> usize {
        self.blocks.get(index / BLOCK_LEN).map_or(self.set_count, |block| {
            block.rank + (block.bits & ((1 << (index % BLOCK_LEN)) - 1)).count_ones() as usize
        })
    }
}
