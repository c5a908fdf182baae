//! Images of AmigaDOS floppies and hard disks, in OFS or FFS.

use affs_read::{AffsReader, BlockDevice, EntryType};

use super::{Members, Stop, damaged};
use crate::formats::{Fault, Reader};

const BLOCK_BYTES: usize = 512;
/// Double and high density.
const FLOPPY_BLOCKS: [usize; 2] = [1760, 3520];
const FLOPPY_CYLINDERS: usize = 80;
/// Some images have a few cylinders more than the file system uses, and some leave off the last.
const SPARE_CYLINDERS: usize = 4;
const MAX_PARTITIONS: usize = 32;
const NO_BLOCK: usize = u32::MAX as usize;

struct Disk<'a>(&'a [[u8; BLOCK_BYTES]]);

impl BlockDevice for Disk<'_> {
    fn read_block(&self, number: u32, block: &mut [u8; BLOCK_BYTES]) -> Result<(), ()> {
        *block = *self.0.get(number as usize).ok_or(())?;
        // Real disks have all sorts in their boot block, and only its type matters to the files.
        if number == 0 {
            block[4..].fill(0);
        }
        Ok(())
    }
}

/// Nothing in a volume states its size, which is what places its root block. So each likely size is tried.
fn mount<'a>(disk: &'a Disk<'a>) -> Result<AffsReader<'a, Disk<'a>>, Stop> {
    let blocks = disk.0.len();
    let is_long_enough = |floppy: &usize| blocks >= floppy - floppy / FLOPPY_CYLINDERS * SPARE_CYLINDERS;
    let floppy = FLOPPY_BLOCKS.into_iter().rfind(is_long_enough);
    let mut sizes = [blocks.next_multiple_of(2)].into_iter().chain(floppy);
    sizes.find_map(|size| AffsReader::with_size(disk, size as u32).ok()).ok_or_else(|| {
        damaged(format!("no root block in its {} bytes, where a floppy has 901120", blocks * BLOCK_BYTES))
    })
}

/// Reads a floppy, a hard file or a partition. `top` is the folder to put its files in, with its `/`.
pub fn read_volume(members: &mut Members, top: &str, bytes: &[u8]) -> Result<(), Stop> {
    let disk = Disk(bytes.as_chunks().0);
    let reader = mount(&disk)?;
    let mut folders = vec![(top.to_owned(), reader.root_block())];
    while let Some((folder, block)) = folders.pop() {
        for entry in reader.read_dir(block).map_err(damaged)? {
            let entry = entry.map_err(damaged)?;
            let name = format!("{folder}{}", String::from_utf8_lossy(entry.name()));
            match entry.entry_type {
                EntryType::Dir => {
                    members.folder(&name)?;
                    folders.push((name + "/", entry.block));
                }
                EntryType::File => members.file(&name, entry.size.into(), || {
                    let mut file = vec![0; entry.size as usize];
                    let length =
                        reader.read_file(entry.block).and_then(|mut blocks| blocks.read_all(&mut file));
                    let is_whole = length.map_err(|error| error.to_string())? == file.len();
                    is_whole.then_some(file).ok_or_else(|| "some of its blocks are missing".into())
                })?,
                _ => {
                    members.folder(&name)?;
                    members.collector.leave_out(&format!("{}/{name}", members.archive), "it is only a link");
                }
            }
        }
    }
    Ok(())
}

/// Reads a hard disk that starts with a Rigid Disk Block, each partition as a folder.
pub fn read_partitions(members: &mut Members, bytes: &[u8]) -> Result<(), Stop> {
    for (number, volume) in (1..).zip(partitions(bytes).map_err(damaged)?) {
        let name = format!("partition {number}");
        if volume.starts_with(b"DOS") {
            read_volume(members, &format!("{name}/"), volume)?;
        } else {
            let path = format!("{}/{name}", members.archive);
            members.collector.reject(&path, "its file system is not OFS or FFS; copy the game out of it");
        }
    }
    Ok(())
}

/// The offsets are those of `RigidDiskBlock` and `PartitionBlock` in AmigaOS's `devices/hardblocks.h`.
fn partitions(bytes: &[u8]) -> Result<Vec<&[u8]>, Fault> {
    const PART: &str = "its partition table";
    let field = |block: usize, at: usize| {
        Reader::at(bytes, block.saturating_mul(BLOCK_BYTES).saturating_add(at), PART)?.offset()
    };
    let mut volumes = Vec::new();
    let mut block = field(0, 28)?;
    while block != NO_BLOCK && volumes.len() < MAX_PARTITIONS {
        let [heads, sectors] = [field(block, 140)?, field(block, 148)?];
        let [first, last] = [field(block, 164)?, field(block, 168)?];
        let start_of =
            |cylinder| [heads, sectors, cylinder].into_iter().fold(BLOCK_BYTES, usize::saturating_mul);
        let volume = bytes.get(start_of(first)..start_of(last.saturating_add(1)));
        volumes.push(volume.ok_or(Fault::Truncated("a partition"))?);
        block = field(block, 16)?;
    }
    Ok(volumes)
}
