mod bests;
mod cheating;
mod counts;
