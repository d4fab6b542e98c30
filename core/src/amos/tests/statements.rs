//! Tests of arrays, loops, jumps, procedures and line syntax.

use super::{fails, prints};

#[test]
fn an_array_goes_from_zero_to_the_index_in_its_dim() {
    prints("Dim A(11,11),A$(1) : A=5 : A(11,0)=1 : A(0,11)=2 : A$(1)=\"x\" : Print A;A(11,0);A(0,11);A$(1)", "5 1 2x");
    fails("Dim A(11,11)|A(0,12)=1", 2, "the index 12 is outside the array, which goes from 0 to 11");
    fails("Dim A(11)|Print A(-1)", 2, "the index -1");
}

#[test]
fn an_array_needs_one_dim_and_the_right_number_of_indices() {
    fails("Print 1|A(1)=1", 2, "A() has no `Dim`");
    fails("A(1)=1|Dim A(1)", 1, "before its `Dim`");
    fails("Dim A(1)|Dim A(2)", 2, "already dimensioned");
    fails("Do|Dim A(1)|Loop", 2, "already dimensioned");
    fails("Dim A(1,1)|A(1)=1", 2, "takes 2 indices, not 1");
}

#[test]
fn for_tests_at_next_so_its_body_always_runs_once() {
    prints("For I=5 To 1 : Print I : Next : Print I", "5|6");
    prints("For I=3 To 1 Step -1 : Print I; : Next I", "3 2 1");
    prints("For X#=0 To 1 Step 0.5 : Print X#; : Next", "0 0.5 1");
}

#[test]
fn for_reads_its_limit_once() {
    prints("N=2 : For I=1 To N : N=9 : Print I; : Next", "1 2");
}

#[test]
fn a_subroutine_that_calls_itself_has_loops_of_its_own() {
    let subroutine = "DEEPER:|Inc D : For I(D)=1 To 3-D : Print D; : If D=1 Then Gosub DEEPER|Next : Dec D : Return";
    prints(&format!("Dim I(2) : Gosub DEEPER : End|{subroutine}"), "1 2 1 2");
}

#[test]
fn while_tests_before_and_repeat_after() {
    prints("While A<2 : Inc A : Wend : While 0 : Inc A : Wend : Repeat : Inc A : Until True : Print A", "3");
}

#[test]
fn exit_leaves_as_many_loops_as_it_says() {
    prints("Do : Do : Exit : Loop : Inc A : Exit If A=2 : Loop : Print A", "2");
    prints("For I=1 To 9 : Do : Exit If I=1 : Exit 2 : Loop : Next : Print I", "2");
    prints("For I=1 To 9 : For J=1 To 9 : Exit If I*J=12,2 : Next : Next : Print I;J", "2 6");
    fails("Do : Exit 2 : Loop", 1, "not enough loops");
}

#[test]
fn if_with_then_ends_with_its_line() {
    prints("If 0 Then Print 1 : Print 2 Else Print 3 : Print 4|Print 5", "3|4|5");
    prints("If 1 Then If 0 Then Print 1 Else Print 2 Else Print 3", "2");
    prints("If 0 Then Print 1 Else If 0 Then Print 2 Else Print 3", "3");
}

#[test]
fn if_without_then_is_a_block() {
    prints("For I=1 To 3|If I=1|Print \"a\"|Else If I=2|Print \"b\"|Else|Print \"c\"|End If|Next", "a|b|c");
    prints("If 0 : Print 1 : Else : Print 2 : End If : Print 3", "2|3");
}

#[test]
fn a_block_that_is_not_closed_is_refused_at_its_first_line() {
    fails("Print 1|If 1|Print 2", 2, "has no `End If`");
    fails("For I=1 To 2|While 1|Next", 3, "the `While` of line 2");
    fails("For I=1 To 2|Next J", 2, "counts I, not J");
}

#[test]
fn goto_gosub_return_and_pop_follow_labels() {
    prints("Gosub A : Print 2 : Goto 10|A: Print 1 : Return|10 If 1 Then B|Print 9|B:|Print 3", "1|2|3");
    fails("Gosub A|A: Pop|Return", 3, "`Return` without `Gosub`");
    fails("Goto NOWHERE", 1, "no label NOWHERE");
}

#[test]
fn on_picks_a_destination_and_goes_on_if_there_is_none() {
    prints("For I=0 To 3 : On I Gosub A,B : Next : End|A: Print 1 : Return|B: Print 2 : Return", "1|2");
    prints("On 2 Goto A,B|A: Print 1|B: Print 2", "2");
    prints("On 1 Proc P,Q|Procedure P|On 2 Proc P,Q|End Proc|Procedure Q|Print 2|End Proc", "2");
}

#[test]
fn inc_dec_and_add_wrap_round() {
    prints("A=2147483647 : Inc A : Dec B : Add C,5 : Print A;B;C", "-2147483648-1 5");
    prints("A=3 : Add A,2,1 To 4 : Print A : Add A,-1,1 To 4 : Print A", "1|4");
}

#[test]
fn swap_and_sort_work_on_every_type() {
    prints("A=1 : B$=\"b\" : Swap A,B : Swap A$,B$ : Print A;B;A$", "0 1b");
    prints(
        "Dim A(2),B$(2) : A(0)=5 : A(1)=-1 : B$(0)=\"b\" : B$(1)=\"a\" : Sort A(0) : Sort B$(0)|Print A(0);A(2);B$(1)",
        "-1 5a",
    );
}

#[test]
fn read_takes_data_in_order_and_restore_goes_back() {
    prints(
        "Read A,B$ : Restore MORE : Read C : Restore : Read D : Print A;B$;C;D|Data 1,\"x\"|MORE: Data 2+3",
        "1x 5 1",
    );
    fails("Data 1|P|Procedure P|Read A|End Proc", 4, "out of data");
}

#[test]
fn a_procedure_takes_arguments_and_leaves_its_result_in_param() {
    prints("SUM[1,2] : Print Param|Procedure SUM[A,B]|End Proc[A+B]", "3");
    prints("Proc P[1] : Print Param#;Param$|Procedure P[A#]|Q|End Proc[A#/2]|Procedure Q|End Proc[\"x\"]", "0.5x");
    fails("SUM[1]|Procedure SUM[A,B]|End Proc", 1, "SUM takes 2 arguments, not 1");
}

#[test]
fn pop_proc_leaves_loops_and_subroutines_too() {
    prints(
        "For I=1 To 2 : P : Print Param; : Next|Procedure P|Gosub A|A: For I=1 To 9 : Pop Proc[4] : Next|End Proc",
        "4 4",
    );
}

#[test]
fn variables_are_local_unless_global_or_shared() {
    let procedure = "Procedure P|Shared B,E()|A=9 : B=9 : C=9 : D(0)=9 : E(0)=9|End Proc";
    prints(&format!("Dim D(0),E(0) : Global C,D() : P : Print A;B;C;D(0);E(0)|{procedure}"), "0 9 9 9 9");
}

#[test]
fn each_call_has_its_own_variables_and_arrays() {
    let procedure =
        "Procedure FACTORIAL[K]|Dim A(0) : A(0)=K|If K=0 Then Pop Proc[1]|FACTORIAL[K-1]|End Proc[Param*A(0)]";
    prints(&format!("FACTORIAL[5] : Print Param|{procedure}"), "120");
}

#[test]
fn labels_are_local_but_the_hosts_can_be_reached_from_anywhere() {
    fails("P|A: End|Procedure P|Gosub A|End Proc", 4, "no label A in this procedure");
    prints("P : Print 2|Procedure P|Print GIVEN : Gosub FINISH|End Proc", "7");
}

#[test]
fn the_hosts_names_are_global_and_cannot_be_defined_again() {
    prints("Global GRID()|GIVE[3] : P|Procedure P|Print GIVEN;GRID(1,0)|End Proc", "3 10");
    fails("Print 1|FINISH: Return", 2, "FINISH is built in");
    fails("Dim GRID(1,2)", 1, "already dimensioned");
    fails("FINISH", 1, "needs `Gosub FINISH`");
}

#[test]
fn remarks_case_and_spacing_do_not_matter() {
    prints("' Circle \"|rem Plot|a=2 : IF(A=2) or(b=1)then PRINT 'x':Rem : Print 1|if a:?a:endif", "x|2");
}

#[test]
fn the_first_unsupported_keyword_is_refused_by_name_and_line() {
    fails("Print 1|If 0 Then screen open 0,320,256,2,0|Poke 4,0", 2, "`Screen Open` is not supported");
    for source in ["Open In 1,\"x\"", "A=Peek(4)", "Run \"x\"", "Exec \"x\"", "Call 4", "A=Varptr(B)", "Kill \"x\""] {
        fails(source, 1, "is not supported");
    }
}

#[test]
fn an_error_shows_its_line_and_the_text_of_that_line() {
    let error = super::outcome("A=1|   B=A/0").unwrap_err();
    assert_eq!(error.to_string(), "line 2: division by zero, in `B=A/0`");
}

#[test]
fn common_mistakes_are_told_how_to_mend_them() {
    fails("Dim A(3) : P|Procedure P|A(1)=2|End Proc", 3, "needs `Global`");
    fails("Gosub GIVE", 1, "GIVE is a procedure");
    fails("GIVE(1)", 1, "between [ and ]");
    fails("LENGTH=1", 1, "cannot name a variable");
    fails("If 1=2 Then|Print 1", 1, "nothing follows `Then`");
    fails("Rol.l 4,A", 1, "`Rol.l` is not supported");
    prints("Def FnD(X)=X*2|Print FnD(2)", "4");
}
