import Testing

@testable import Support

/// An empty repository's API over TLS on loopback, with connections that are kept alive.
@Suite struct HTTPSTests {
    private static let trusted = "/etc/ssl/certs/ca-certificates.crt"
    /// Foundation takes no other certificates than the system's, so a run gets a private view of that file.
    private static let canTrust =
        (try? Sandbox().shell("unshare -rm mount --bind /dev/null \(trusted)").status) == 0
    private static let server = """
        import http.server, ssl

        class Handler(http.server.BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_GET(self):
                open("asked", "w").close()
                body = b'{"message": "Git Repository is empty."}'
                self.send_response(409)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain("cert.pem", "key.pem")
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.socket = context.wrap_socket(server.socket, server_side=True)
        print(server.server_port, flush=True)
        server.serve_forever()
        """

    private let sandbox = try! Sandbox()

    /// In `script`, `$log` is a command that reads from the server.
    private func whileServing(_ script: String) throws -> Outcome {
        try sandbox.write(Self.server, to: "server.py")
        return try sandbox.shell(
            """
            set -e
            openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=loopback \
                -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem 2> /dev/null
            mkfifo port; python3 server.py > port 2> /dev/null & trap "kill $!" EXIT
            read -r port < port
            export log="commitreport log github:team/app --api-url https://127.0.0.1:$port"
            \(script)
            """)
    }

    @Test(.enabled(if: canTrust, "needs mount namespaces")) func everyRunEndsCleanly() throws {
        let outcome = try whileServing(
            "unshare -rm sh -ec 'mount --bind cert.pem \(Self.trusted); for _ in 1 2 3 4 5; do $log; done'")
        #expect(outcome.status == 0 && outcome.errors.contains("No commits"), "\(outcome.errors)")
    }

    @Test func anUntrustedServerIsAskedNothing() throws {
        let outcome = try whileServing("$log")
        #expect(outcome.status != 0 && outcome.errors.contains("certificate"), "\(outcome.errors)")
        #expect(!sandbox.exists("asked"))
    }
}
