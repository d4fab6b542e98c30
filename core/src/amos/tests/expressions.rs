//! Tests of AMOS's types, operators and functions.

use super::{equal, fails, prints};

#[test]
fn a_name_says_its_type_and_an_unset_variable_is_zero_or_empty() {
    prints(r#"A=2.9 : A#=2.5 : A$="x" : Print A;A#;A$;B;(B#+1)/2;"<";B$;">""#, "2 2.5x 0 0.5<>");
}

#[test]
fn strings_and_numbers_do_not_mix() {
    for source in ["A=\"x\"", "A$=1", "Print 1+\"x\"", "Print \"a\"*\"b\"", "Print Len(1)", "If \"x\" Then End"] {
        fails(source, 1, "type mismatch");
    }
}

#[test]
fn integer_sums_and_products_overflow() {
    for expression in ["2147483647+1", "-2147483647-2", "65536*32768"] {
        fails(&format!("Print {expression}"), 1, "overflow");
    }
}

#[test]
fn a_product_of_two_16_bit_numbers_wraps_round_as_in_amos() {
    equal(&[("65535*65535", "-131071")]);
}

#[test]
fn integer_division_truncates() {
    equal(&[("7/2", "3"), ("-7/2", "-3"), ("7/2.0", "3.5")]);
    fails("Print 1/0", 1, "division by zero");
    fails("Print 1.0/0", 1, "division by zero");
}

#[test]
fn comparisons_give_minus_one_or_zero() {
    equal(&[("1<2", "-1"), ("2<=1", "0"), ("1=1.0", "-1"), ("2=>2", "-1"), ("1><1", "0"), ("\"a\"<\"b\"", "-1")]);
    equal(&[("True", "-1"), ("False", "0")]);
}

#[test]
fn logic_is_bitwise_and_evaluates_both_sides() {
    equal(&[("6 and 3", "2"), ("6 or 3", "7"), ("6 xor 3", "5")]);
    fails("Print 0 and 1/0", 1, "division by zero");
}

#[test]
fn not_complements_all_that_follows_it() {
    equal(&[("Not 0", "-1"), ("Not 1 or 2", "-4"), ("Not 1=2", "-1"), ("(Not 1) or 2", "-2")]);
}

#[test]
fn each_operator_has_its_own_priority() {
    equal(&[("10*3/4", "0"), ("10/4*3", "6"), ("10-3-2", "5"), ("10-3+2", "9"), ("9 mod 2*3", "3"), ("2*3^2", "18")]);
    equal(&[("1 or 2 and 4", "1"), ("3 xor 1 or 2", "0"), ("4 and 12=4", "0"), ("-1=1<2", "-1"), ("9-5 mod 3", "7")]);
}

#[test]
fn mod_reads_its_left_side_as_unsigned() {
    equal(&[("-1 mod 10", "5"), ("7 mod -4", "3"), ("7 mod 0", "7")]);
}

#[test]
fn a_leading_minus_belongs_to_its_operand_alone() {
    prints("A=2 : Print -A^2;-A+5;3*-A", "4 3-6");
}

#[test]
fn literals_may_be_hexadecimal_binary_or_have_an_exponent() {
    equal(&[("$FF", "255"), ("%101", "5"), ("$FFFFFFFF", "-1"), ("1.5 E+2", "150"), (".5", "0.5")]);
}

#[test]
fn numeric_functions_keep_or_change_the_type_as_amos_does() {
    equal(&[("Abs(-7)/2", "3"), ("Abs(-1.5)", "1.5"), ("Sgn(-0.5)", "-1"), ("Sgn(0)", "0"), ("Int(-1.5)", "-2")]);
    equal(&[("Min(3,2)", "2"), ("Max(1,2.5)", "2.5"), ("Max(\"a\",\"b\")", "b"), ("Sqr(16)", "4"), ("Log(100)", "2")]);
    fails("Print Sqr(-1)", 1, "illegal function call");
}

#[test]
fn string_functions_count_from_one() {
    let cases = [
        ("Left$(A$,2)+Right$(A$,9)", "AmAmiga"),
        ("Mid$(A$,2,3)+Mid$(A$,5)+Mid$(A$,9,1)", "miga"),
        ("Len(A$);Asc(A$);Instr(A$,\"g\");Instr(A$,\"m\",3)", "5 65 4 0"),
        ("Upper$(A$)+Lower$(A$)+Flip$(A$)", "AMIGAamigaagimA"),
        ("Chr$(65)+Space$(2)+String$(A$,3)+Str$(1)+Str$(-1)", "A  AAA 1-1"),
        ("Val(\"7\")/2;Val(\" -1.5x\");Val(\"$10\");Val(\"x\")", "3-1.5 16 0"),
        ("Hex$(255)+Hex$(255,4)+Bin$(5)+Bin$(5,2)", "$FF$00FF%101%01"),
        ("A$-\"mi\"-\"\"", "Aga"),
    ];
    for (expression, expected) in cases {
        prints(&format!("A$=\"Amiga\" : Print {expression}"), expected);
    }
    prints("A$=\"Amiga\" : Mid$(A$,2,2)=\"MIG\" : Print A$", "AMIga");
    prints("A$=\"Amiga\" : Left$(A$,1)=\"Oh\" : Right$(A$,2)=\"GA\" : Print A$", "OmiGA");
}

#[test]
fn text_is_latin_1() {
    prints("GRÖßE$=\"ä\" : Print Asc(größe$);Chr$(223)", "228ß");
}

#[test]
fn the_number_of_a_bit_comes_first() {
    prints("V=1 : Bset 4,V : Bclr 0,V : Bchg 1,V : Print V;Btst(4,V);Btst(0,V)", "18-1 0");
}

#[test]
fn rnd_includes_its_argument_and_rnd_0_repeats_the_last_number() {
    prints("Print Rnd(2);Rnd(2);Rnd(0);Rnd(2) : Randomize 4 : Print Rnd(-9)", "1 2 2 0|5");
}

#[test]
fn the_timer_counts_steps() {
    prints("Timer=5 : For I=1 To 30000 : Next : Print Timer", "8");
}

#[test]
fn a_defined_function_assigns_its_arguments_to_ordinary_variables() {
    prints("Def Fn AREA(X,Y)=X*Y|X=1 : Print Fn AREA(3,4);X;Y;FnAREA(5,X)", "12 3 4 25");
}

#[test]
fn the_hosts_function_changes_no_variable() {
    prints("X=1 : Print Fn TWICE(4);FnTWICE(GRID(1,2));X", "8 24 1");
}
