import Diagnostics

/// Whoever tells the user what a run is doing. Nothing below the command line prints.
package protocol Narrator: Sendable {
    typealias Progress = @Sendable (_ done: Int, _ total: Int?) -> Void

    func say(_ line: String)
    func warn(_ line: String)
    /// Only for `--verbose`.
    func explain(_ line: String)
    /// For one of several failures, after which the run goes on.
    func report(_ failure: Failure)
    @discardableResult func stage<Result>(_ name: String, _ work: (@escaping Progress) throws -> Result) rethrows
        -> Result
}
