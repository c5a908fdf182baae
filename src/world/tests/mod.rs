mod editions;
mod later_rules;
