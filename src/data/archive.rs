//! Zip, LHA and ADF containers.
