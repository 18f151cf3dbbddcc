/** Creates a project's schema from DDL scripts that come in any order. */
@NullMarked
package dev.skep.internal.schema;

import org.jspecify.annotations.NullMarked;
