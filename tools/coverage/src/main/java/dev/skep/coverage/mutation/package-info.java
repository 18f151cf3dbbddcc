/** Mutation testing. {@link MutationRun} is the entrance. */
@NullMarked
package dev.skep.coverage.mutation;

import org.jspecify.annotations.NullMarked;
