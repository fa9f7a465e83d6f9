#![cfg_attr(fuzzing, no_main)]

milepost_fuzz::target!(milepost_fuzz::settings);
