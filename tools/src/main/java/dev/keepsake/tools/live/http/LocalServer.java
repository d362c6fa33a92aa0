package dev.keepsake.tools.live.http;

import dev.keepsake.KeepsakeException;
import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import io.javalin.http.servlet.JavalinServlet;
import java.net.URI;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.slf4j.helpers.NOP_FallbackServiceProvider;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * Serves routes on a free loopback port, behind a {@link RequestGuard}. It never keeps a JVM alive.
 */
public final class LocalServer implements AutoCloseable {
  static final String HOST = "127.0.0.1";
  private static final int MAX_THREADS = 16;
  private static final int MAX_JSON_BYTES = 16 << 20;

  /** Room for an address with the longest slot's name, in which a character can take 12 bytes. */
  private static final int MAX_HEAD_BYTES = 256 << 10;

  private final RequestGuard guard = new RequestGuard();
  private final Server server;
  private final ServerConnector connector;

  /** Starts the server. Jetty is set up here because Javalin's own start prints to the console. */
  public LocalServer(Consumer<RoutesConfig> routes) {
    silenceMissingLogger();
    Javalin app =
        Javalin.create(
            config -> {
              config.startup.startupWatcherEnabled = false;
              config.http.maxRequestSize = MAX_JSON_BYTES;
              guard.addTo(config.routes);
              ErrorResponses.addTo(config.routes);
              routes.accept(config.routes);
            });
    QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS, 2);
    threads.setName("keepsake-tools");
    threads.setDaemon(true);
    server =
        new Server(threads, new ScheduledExecutorScheduler("keepsake-tools-timer", true), null);
    HttpConfiguration http = new HttpConfiguration();
    http.setRequestHeaderSize(MAX_HEAD_BYTES);
    connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
    connector.setHost(HOST);
    server.addConnector(connector);
    ServletContextHandler handler = new ServletContextHandler();
    handler.addServlet(new JavalinServlet(app.unsafe), "/*");
    server.setHandler(handler);
    try {
      server.start();
    } catch (Exception e) {
      close();
      throw new KeepsakeException("Cannot listen on " + HOST + ": " + e.getMessage() + ".", e);
    }
  }

  /** Jetty logs through SLF4J, which complains if the program has chosen no logger for it. */
  private static void silenceMissingLogger() {
    if (ServiceLoader.load(SLF4JServiceProvider.class).stream().findAny().isEmpty()) {
      Properties system = System.getProperties();
      system.putIfAbsent("slf4j.provider", NOP_FallbackServiceProvider.class.getName());
      system.putIfAbsent("slf4j.internal.verbosity", "WARN");
    }
  }

  /** The address of the page that a server with this port and token has. */
  static URI page(int port, String token) {
    return URI.create("http://" + HOST + ":" + port + "/?token=" + token);
  }

  public URI page() {
    return page(port(), token());
  }

  /**
   * An address that redirects to the page once. A browser is started with this and not with the
   * token, since every user of the machine can see its arguments.
   */
  public URI ticket() {
    return page().resolve("/?ticket=" + guard.newTicket());
  }

  /** Waits until the server is closed. */
  public void join() throws InterruptedException {
    server.join();
  }

  public int port() {
    return connector.getLocalPort();
  }

  public String token() {
    return guard.token();
  }

  @Override
  public void close() {
    try {
      server.stop();
    } catch (Exception e) {
      throw new KeepsakeException("Cannot stop the tools' server: " + e.getMessage() + ".", e);
    }
  }
}
