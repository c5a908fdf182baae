mod difficulty;
mod editions;
mod later_rules;
