/* The operations of the language. Those from OP_ADD on take two operands. */
#ifndef ANALYSIS_EXPR_OPERATION_H
#define ANALYSIS_EXPR_OPERATION_H

/* clang-format off */
#define EACH_OPERATION(F)                                                                          \
    F(OP_NEGATE) F(OP_ABS) F(OP_FLOOR) F(OP_CEIL) F(OP_ROUND) F(OP_SQRT) F(OP_CBRT) F(OP_LOG)      \
    F(OP_EXP) F(OP_COS) F(OP_SIN) F(OP_NOT) F(OP_DEFINED)                                          \
    F(OP_ADD) F(OP_SUBTRACT) F(OP_MULTIPLY) F(OP_DIVIDE) F(OP_MODULO) F(OP_POWER) F(OP_MIN)        \
    F(OP_MAX) F(OP_GCD) F(OP_LESS) F(OP_AT_MOST) F(OP_EQUAL) F(OP_UNEQUAL) F(OP_AND) F(OP_OR)
#define ENUMERATE(op) op,
typedef enum {
    OP_LITERAL, OP_PI, OP_VARIABLE, OP_AGGREGATE, OP_LOOK_UP, OP_IF, EACH_OPERATION(ENUMERATE)
} operation;
/* clang-format on */

#endif
