import Diagnostics
import Foundation
import Platform

package enum Program {
    package static let version = "0.1.0"

    /// Tells builds of one version apart, nearly always, and is the same for every copy of a binary.
    static let build: String = {
        let size = Bundle.main.executablePath.flatMap {
            try? FileManager.default.attributesOfItem(atPath: Files.resolve($0))[.size]
        }
        return "\(version) \(size ?? "")"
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
        case .build, .log: try ReportCommand(Settings(arguments)).run()
        case .sync: try StoreCommands.sync(Settings(arguments))
        case .hide, .unhide: try HideCommand(Settings(arguments)).run()
        case .remove: try StoreCommands.remove(Settings(arguments))
        case .history: try StoreCommands.history(Settings(arguments))
        case .mailmap: try StoreCommands.mailmap(Settings(arguments))
        case .initialize: try InitCommand.run(arguments)
        case .reference: try Console.print(Reference.text(named: arguments.operands.first ?? ""))
        }
    }
}
