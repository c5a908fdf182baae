// What a site's files may come to. They are the limits on dropped files, in src/data/collect.rs.

export const LARGEST_MEBIBYTES = 64;
export const TOTAL_MEBIBYTES = 128;
export const MOST_FILES = 20_000;
export const MOST_ADDRESSES = 100;
export const MEBIBYTE = 1 << 20;
