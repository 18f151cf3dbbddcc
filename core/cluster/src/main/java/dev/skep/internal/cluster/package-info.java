/** The sandbox on a real HiveServer2, which others use too. */
@NullMarked
package dev.skep.internal.cluster;

import org.jspecify.annotations.NullMarked;
