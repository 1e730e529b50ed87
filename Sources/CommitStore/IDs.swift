import Fetching
import SQLite

/// Stands for the tables in the types of their ids.
package enum Tables {
    package enum Repository {}
    package enum Identity {}
    package enum Path {}
    package enum Person {}
    package enum Release {}
    package enum Team {}
}

/// Commits are what plans fetch.
package typealias CommitID = FetchedID
package typealias RepositoryID = RowID<Tables.Repository>
package typealias IdentityID = RowID<Tables.Identity>
package typealias PathID = RowID<Tables.Path>
package typealias PersonID = RowID<Tables.Person>
package typealias ReleaseID = RowID<Tables.Release>
package typealias TeamID = RowID<Tables.Team>
