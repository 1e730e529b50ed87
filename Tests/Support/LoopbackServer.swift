import Foundation
import Platform
import Testing

/// A real HTTP server on 127.0.0.1 that answers one request a connection.
final class LoopbackServer: Sendable {
    struct Request: Sendable {
        let target: String
        let headers: [String: String]
        /// The server's own address.
        let origin: String

        var path: String { URLComponents(string: target)?.path ?? "" }

        func query(_ name: String) -> String? {
            URLComponents(string: target)?.queryItems?.first { $0.name == name }?.value
        }
    }

    struct Response: Sendable {
        var status = 200
        var headers: [String: String] = [:]
        var body = Data()
        /// Sends only half of the body that it announces.
        var isCutOff = false
        var delay = 0.0

        init(_ status: Int = 200, json: Any = [String: String](), headers: [String: String] = [:]) {
            self.status = status
            self.headers = headers
            body =
                status == 304
                ? Data() : (try? JSONSerialization.data(withJSONObject: json, options: .sortedKeys)) ?? Data()
        }
    }

    private final class Log: Sendable {
        let requests = Serialized<[Request]>([])
    }

    let origin: String
    private let listener: OpenFile
    private let log = Log()

    init(_ answer: @escaping @Sendable (Request) throws -> Response) throws {
        let listener = OpenFile(
            descriptor: socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0), name: "a socket")
        var address = sockaddr_in()
        (address.sin_family, address.sin_addr.s_addr) = (sa_family_t(AF_INET), INADDR_LOOPBACK.bigEndian)
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        let result = withUnsafeMutablePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(listener.descriptor, $0, length) | listen(listener.descriptor, 16)
                    | getsockname(listener.descriptor, $0, &length)
            }
        }
        try #require(result == 0)
        let (origin, log) = ("http://127.0.0.1:\(address.sin_port.bigEndian)", log)
        (self.listener, self.origin) = (listener, origin)
        _ = Background {
            while case let descriptor = accept(listener.descriptor, nil, nil), descriptor >= 0 {
                let connection = OpenFile(descriptor: descriptor, name: "a connection")
                _ = Background {
                    // Another test's child may have inherited the descriptor, so closing it would not be enough.
                    defer { shutdown(connection.descriptor, Int32(SHUT_RDWR)) }
                    let request = try Self.read(from: connection, origin: origin)
                    log.requests.update { $0.append(request) }
                    try Self.send(answer(request), to: connection)
                }
            }
        }
    }

    deinit { shutdown(listener.descriptor, Int32(SHUT_RDWR)) }

    /// The requests since the last call.
    @discardableResult func takeRequests() -> [Request] {
        log.requests.update { requests in
            defer { requests = [] }
            return requests
        }
    }

    private static func read(from connection: OpenFile, origin: String) throws -> Request {
        var (received, block) = ([UInt8](), [UInt8](repeating: 0, count: 4096))
        while !received.suffix(4).elementsEqual("\r\n\r\n".utf8) {
            let count = try block.withUnsafeMutableBytes(connection.read)
            guard count > 0 else { throw CancellationError() }
            received += block[..<count]
        }
        let lines = received[...].lines.map(\.trimmed.text)
        let fields = lines.dropFirst().map { $0.split(separator: ":", maxSplits: 1) }.filter { $0.count == 2 }
        return Request(
            target: String(lines[0].split(separator: " ")[1]),
            headers: Dictionary(fields.map { ($0[0].lowercased(), String($0[1]).trimmed) }) { $1 },
            origin: origin)
    }

    private static func send(_ response: Response, to connection: OpenFile) throws {
        Thread.sleep(forTimeInterval: response.delay)
        let headers = response.headers.merging(["connection": "close", "content-length": "\(response.body.count)"]) {
            $1
        }
        try connection.write(
            "HTTP/1.1 \(response.status) Status\r\n" + headers.map { "\($0): \($1)\r\n" }.joined() + "\r\n")
        try response.body.prefix(response.isCutOff ? response.body.count / 2 : .max).withUnsafeBytes(connection.write)
    }
}
