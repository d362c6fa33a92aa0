/**
 * The network under replication. A game implements {@link dev.keepsake.values.net.Channel} on its
 * own transport, or uses {@link dev.keepsake.values.net.TcpChannel}.
 */
@NullMarked
package dev.keepsake.values.net;

import org.jspecify.annotations.NullMarked;
