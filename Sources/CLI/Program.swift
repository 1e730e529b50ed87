import Diagnostics
import Foundation
import Platform
import Text

package enum Program {
    package static let version = "0.2.0"

    /// Tells builds of one version apart, and is the same for every copy of a binary. The linker puts a hash of the whole
    /// program into its first page.
    static let build: String = {
        guard let path = Bundle.main.executablePath.map(Files.resolve) else { return version }
        var checksum = Checksum()
        (try? Files.start(of: path))?.withUnsafeBytes { checksum.add($0) }
        let size = try? FileManager.default.attributesOfItem(atPath: path)[.size]
        return "\(version) \(checksum.digest.tag) \(size ?? "")"
    }()

    static let environment = ProcessInfo.processInfo.environment

    /// Returns the exit status.
    package static func run(_ arguments: [String]) -> Int32 {
        Subprocess.handleSignals()
        return reportingFailures { try run(Arguments(arguments)) }
    }

    @discardableResult static func reportingFailures(_ work: () throws -> Void) -> Int32 {
        do {
            try work()
            return 0
        } catch is ClosedPipe {
            return 0
        } catch {
            let failure =
                error as? Failure ?? Failure("\(error)", remedy: "This is unexpected. Please report it as a bug.")
            Console.report(failure)
            return failure.kind.rawValue
        }
    }

    private static func run(_ arguments: Arguments) throws {
        if try arguments.values.flag(.version) { return try Console.print("commitreport \(version)\n") }
        if try arguments.values.flag(.help) {
            return try Console.print(Help.text(for: arguments.isCommandNamed ? arguments.command : nil))
        }
        switch arguments.command {
        case .build where try arguments.values.flag(.watch): try WatchCommand.run(arguments)
        case .build, .log: try Settings(arguments).runReport()
        case .who: try Settings(arguments).runWho()
        case .sync: try Settings(arguments).runSync()
        case .hide, .unhide: try Settings(arguments).runHideOrUnhide()
        case .remove: try Settings(arguments).runRemove()
        case .history: try Settings(arguments).runHistory()
        case .mailmap: try Settings(arguments).runMailmap()
        case .initialize: try InitCommand.run(arguments)
        case .reference: try Console.print(Reference.text(named: arguments.operands.first ?? ""))
        }
    }
}
