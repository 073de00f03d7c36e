/* A module is a header and then instructions. An instruction's first word holds its length and its
 * opcode. Everything has a numeric id, and is decorated and defined before it is used, so one pass
 * is enough. The numbers here are from the SPIR-V specification. */
#include "glsl/spirv.h"

#include "base/common.h"

#include <stdlib.h>

enum { ID_BOUND_WORD = 3, HEADER_WORDS = 5 };
enum {
    OP_EXECUTION_MODE = 16,
    OP_CAPABILITY = 17,
    OP_TYPE_BOOL = 20,
    OP_TYPE_INT = 21,
    OP_TYPE_FLOAT = 22,
    OP_TYPE_VECTOR = 23,
    OP_TYPE_MATRIX = 24,
    OP_TYPE_ARRAY = 28,
    OP_TYPE_STRUCT = 30,
    OP_TYPE_POINTER = 32,
    OP_CONSTANT = 43,
    OP_SPEC_CONSTANT_COMPOSITE = 51,
    OP_SPEC_CONSTANT_OP = 52,
    OP_VARIABLE = 59,
    OP_DECORATE = 71,
    OP_INTEGER_MULTIPLY = 132,
};
enum {
    CAPABILITY_FLOAT64 = 10,
    /* These and those between are in the order of Vulkan's bits for subgroup operations. */
    CAPABILITY_SUBGROUP_BASIC = 61,
    CAPABILITY_SUBGROUP_QUAD = 68,
    MODE_LOCAL_SIZE = 17,
    STORAGE_WORKGROUP = 4,
    DECORATION_SPEC_ID = 1,
    DECORATION_BUILT_IN = 11,
    BUILT_IN_WORKGROUP_SIZE = 25,
};

/* What is known of one id. */
typedef struct definition {
    uint32_t value;            /* of a constant */
    uint64_t bytes, alignment; /* of a type, or of what a pointer type points to */
    bool is_workgroup_size;
} definition;

static uint32_t opcode_of(const uint32_t *op)
{
    return op[0] & 0xffff;
}

/* Returns the instruction's length in words, with its first. */
static uint32_t length_of(const uint32_t *op)
{
    return op[0] >> 16;
}

static uint64_t align_to(uint64_t bytes, uint64_t alignment)
{
    return alignment ? (bytes + alignment - 1) / alignment * alignment : bytes;
}

static definition array_of(definition element, uint32_t length)
{
    /* The cap keeps arrays of arrays from overflowing. */
    uint64_t stride = MIN(align_to(element.bytes, element.alignment), UINT32_MAX);
    return (definition){.bytes = stride * length, .alignment = element.alignment};
}

static definition struct_of(const definition *ids, const uint32_t *members, uint32_t count)
{
    definition whole = {0};
    for (uint32_t i = 0; i < count; i++) {
        definition member = ids[members[i]];
        whole.bytes = align_to(whole.bytes, member.alignment) + member.bytes;
        whole.alignment = MAX(whole.alignment, member.alignment);
    }
    return whole;
}

/* Works out a type's size and alignment. op[1] is the type's id, and its operands follow. */
static void read_type(definition *ids, const uint32_t *op)
{
    switch (opcode_of(op)) {
    case OP_TYPE_BOOL: ids[op[1]] = (definition){.bytes = 4, .alignment = 4}; break;
    case OP_TYPE_INT:
    case OP_TYPE_FLOAT:
        ids[op[1]] = (definition){.bytes = op[2] / 8, .alignment = op[2] / 8};
        break;
    case OP_TYPE_VECTOR:
        ids[op[1]] = (definition){.bytes = ids[op[2]].bytes * op[3],
                                  .alignment = ids[op[2]].bytes * (op[3] == 2 ? 2 : 4)};
        break;
    case OP_TYPE_MATRIX: ids[op[1]] = array_of(ids[op[2]], op[3]); break;
    case OP_TYPE_ARRAY: ids[op[1]] = array_of(ids[op[2]], ids[op[3]].value); break;
    case OP_TYPE_STRUCT: ids[op[1]] = struct_of(ids, op + 2, length_of(op) - 2); break;
    case OP_TYPE_POINTER: ids[op[1]] = ids[op[3]]; break;
    default: break;
    }
}

/* A specialisation constant gets its value from its decoration. Of the operations on such
 * constants, only products are worked out, as passes/lds.comp needs. An array whose length comes
 * from any other operation counts as empty. */
static void read_constant(definition *ids, const uint32_t *op, const uint32_t *constants,
                          size_t constant_count)
{
    switch (opcode_of(op)) {
    case OP_DECORATE:
        if (op[2] == DECORATION_SPEC_ID && op[3] < constant_count)
            ids[op[1]].value = constants[op[3]];
        if (op[2] == DECORATION_BUILT_IN && op[3] == BUILT_IN_WORKGROUP_SIZE)
            ids[op[1]].is_workgroup_size = true;
        break;
    case OP_CONSTANT: ids[op[2]].value = op[3]; break;
    case OP_SPEC_CONSTANT_OP:
        if (op[3] == OP_INTEGER_MULTIPLY) ids[op[2]].value = ids[op[4]].value * ids[op[5]].value;
        break;
    default: break;
    }
}

static void read_requirement(const definition *ids, const uint32_t *op, spirv_reflection *needs)
{
    switch (opcode_of(op)) {
    case OP_CAPABILITY:
        needs->doubles |= op[1] == CAPABILITY_FLOAT64;
        if (op[1] >= CAPABILITY_SUBGROUP_BASIC && op[1] <= CAPABILITY_SUBGROUP_QUAD)
            needs->subgroup_operations |= 1U << (op[1] - CAPABILITY_SUBGROUP_BASIC);
        break;
    case OP_EXECUTION_MODE:
        if (op[2] == MODE_LOCAL_SIZE) memcpy(needs->threads, op + 3, sizeof needs->threads);
        break;
    case OP_SPEC_CONSTANT_COMPOSITE: /* A size that is specialised overrules the execution mode. */
        for (size_t i = 0; ids[op[2]].is_workgroup_size && i < COUNT_OF(needs->threads); i++)
            needs->threads[i] = ids[op[3 + i]].value;
        break;
    case OP_VARIABLE:
        if (op[3] == STORAGE_WORKGROUP)
            needs->shared_bytes =
                align_to(needs->shared_bytes, ids[op[1]].alignment) + ids[op[1]].bytes;
        break;
    default: break;
    }
}

bool spirv_reflect(const spirv *code, const uint32_t *constants, size_t constant_count,
                   spirv_reflection *needs, floret_error *err)
{
    definition *ids = allocate(code->words[ID_BOUND_WORD], sizeof *ids, err);
    if (!ids) return false;
    *needs = (spirv_reflection){0};
    const uint32_t *end = code->words + code->word_count;
    for (const uint32_t *op = code->words + HEADER_WORDS; op < end; op += length_of(op)) {
        read_type(ids, op);
        read_constant(ids, op, constants, constant_count);
        read_requirement(ids, op, needs);
    }
    free(ids);
    return true;
}

void spirv_free(spirv *code)
{
    free(code->words);
    *code = (spirv){0};
}
