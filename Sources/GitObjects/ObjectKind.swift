/// The four kinds of git object, by the numbers that packs give them.
package enum ObjectKind: UInt8, Sendable {
    case commit = 1
    case tree = 2
    case blob = 3
    case tag = 4
}
