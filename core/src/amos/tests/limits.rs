//! Tests that no program can run for ever, exhaust memory or overflow the stack.

use proptest::prelude::*;

use super::{fails, outcome, prints};

#[test]
fn an_endless_loop_meets_the_limit_on_steps() {
    fails("A=1|Do : Loop", 2, "limit of 200000 steps");
}

#[test]
fn work_on_long_strings_and_large_arrays_counts_for_many_steps() {
    fails("For I=1 To 100 : A$=Space$(60000) : Next", 1, "steps");
    fails("Dim A(9999) : For I=1 To 100 : Sort A(0) : Next", 1, "steps");
}

#[test]
fn arrays_and_strings_meet_the_limit_on_memory() {
    fails("Dim A(5000000)", 1, "16 MiB");
    fails("Dim A$(2000000000,2000000000,2000000000)", 1, "16 MiB");
    fails("A$=\"x\"|Do : A$=A$+A$ : Loop", 2, "string too long");
    fails("A$=Space$(2000000000)", 1, "string too long");
}

#[test]
fn strings_count_as_memory_until_their_procedure_ends() {
    let run = |source: &str| {
        let program = super::Program::compile(&source.replace('|', "\n"), &super::interface()).unwrap();
        program.run(&mut super::Recorder::default(), 10_000_000).map_err(|error| error.cause)
    };
    assert!(run("Dim A$(400) : For I=0 To 400 : A$(I)=Space$(60000) : Next").unwrap_err().contains("16 MiB"));
    assert!(run("For I=0 To 400 : P : Next|Procedure P|A$=Space$(60000)|End Proc").is_ok());
}

#[test]
fn endless_recursion_meets_the_limit_on_depth() {
    fails("P|Procedure P|P|End Proc", 3, "1000 nested");
    fails("A: Gosub A", 1, "1000 nested");
}

#[test]
fn a_statement_and_a_line_have_a_limit_on_their_size() {
    prints(&format!("Print {}1{}", "(".repeat(290), ")".repeat(290)), "1");
    fails(&format!("Print {}1", "(".repeat(900)), 1, "300 operands");
    fails(&"A=1:".repeat(600), 1, "2000 characters");
    let doubling: String = (1..20).map(|n| format!("|Def Fn F{n}=Fn F{0}+Fn F{0}", n - 1)).collect();
    fails(&format!("Def Fn F0=1{doubling}"), 8, "300 operands");
}

const FRAGMENTS: &str = "A=A+1;B#=A/3;A$=A$+Str$(A);Dim C(A,2);C(A,1)=A;For A=1 To 3;For C(0,0)=0 To A;Next;Do;Loop;Exit;\
    If A;If A Then;Else;End If;L:;Goto L;Gosub L;Return;Pop;P[A];Procedure P[A];End Proc[A$];Pop Proc;Shared C();\
    Global A$;Read A$;Data A,A$;Restore L;Sort C(0,0);Def Fn F(A)=A*B#;Print Fn F(2);On A Gosub L,FINISH;|;|;|;:";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_jumble_of_statements_runs_or_fails_at_one_of_its_lines(
        parts in prop::collection::vec(prop::sample::select(FRAGMENTS.split(';').collect::<Vec<_>>()), 1..12)
    ) {
        let source = parts.join("|");
        if let Err(error) = outcome(&source) {
            prop_assert!((1..=source.split('|').count()).contains(&error.line), "{error}");
        }
    }
}
