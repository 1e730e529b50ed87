import Foundation

/// A value that threads use one at a time. Unlike `Mutex`, it can hold a connection that a caller re-enters.
package final class Serialized<Value>: Sendable {
    private let lock = NSRecursiveLock()
    private nonisolated(unsafe) let value: Value

    package init(_ value: Value) { self.value = value }

    package func use<Result>(_ body: (Value) throws -> Result) rethrows -> Result {
        lock.lock()
        defer { lock.unlock() }
        return try body(value)
    }
}
