/** Mutation testing. */
@NullMarked
package dev.skep.coverage.mutation;

import org.jspecify.annotations.NullMarked;
