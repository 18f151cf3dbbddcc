/** Finding and naming the files of a user's project. */
@NullMarked
package dev.skep.internal.files;

import org.jspecify.annotations.NullMarked;
