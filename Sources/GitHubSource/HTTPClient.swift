import Foundation
import Platform

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

struct HTTPResponse: Sendable {
    let status: Int
    /// Names are in lower case.
    let headers: [String: String]
    let body: Data

    /// The `rel="next"` address of the `Link` header.
    var nextLink: String? {
        headers["link"]?.split(separator: "<").first { $0.contains("rel=\"next\"") }.map {
            String($0.prefix { $0 != ">" })
        }
    }
}

/// One GET at a time. It follows no redirect, because the caller decides where a token may go.
final class HTTPClient: Sendable {
    private final class Receiver: NSObject, URLSessionDataDelegate, Sendable {
        let finished = DispatchSemaphore(value: 0)
        let received = Serialized<(body: Data, error: (any Error)?)>((Data(), nil))

        func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
            received.update { $0.body.append(data) }
        }

        func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
            received.update { $0.error = error }
            finished.signal()
        }

        func urlSession(
            _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
            newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
        ) {
            completionHandler(nil)
        }
    }

    private let receiver = Receiver()
    private let session: URLSession
    private let timeout: Double

    init(timeout: Double) {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.urlCache = nil
        configuration.httpCookieStorage = nil
        configuration.urlCredentialStorage = nil
        session = URLSession(configuration: configuration, delegate: receiver, delegateQueue: nil)
        // With libcurl 8.11 or later, freeing a session that has a connection open calls back into the freed session. So it
        // lives as long as the process.
        _ = Unmanaged.passRetained(session)
        self.timeout = timeout
    }

    func get(_ url: URL, headers: [String: String]) throws -> HTTPResponse {
        var request = URLRequest(url: url, timeoutInterval: timeout)
        request.allHTTPHeaderFields = headers
        receiver.received.update { $0 = (Data(), nil) }
        let task = session.dataTask(with: request)
        task.resume()
        // The request's own time-out only notices silence, not a body that trickles.
        if receiver.finished.wait(timeout: .now() + 4 * timeout) == .timedOut {
            task.cancel()
            receiver.finished.wait()
            throw URLError(.timedOut)
        }
        let (body, error) = receiver.received.update { $0 }
        guard error == nil, let response = task.response as? HTTPURLResponse else {
            throw error ?? URLError(.badServerResponse)
        }
        let fields = response.allHeaderFields.map { ("\($0.key)".lowercased(), "\($0.value)") }
        return HTTPResponse(status: response.statusCode, headers: Dictionary(fields) { $1 }, body: body)
    }
}
