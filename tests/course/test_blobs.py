from esop.course.blobs import drop_unused_blobs, load_blobs, store_blobs


def test_a_file_that_an_absent_plugin_holds_is_kept_and_an_unused_one_goes(room):
    with room.db.writing() as session:
        held, unused = store_blobs(session, [b"held", b"unused"])
        run = session.connection().exec_driver_sql
        run("CREATE TABLE gone_picture (digest VARCHAR REFERENCES blob (digest))")
        run(f"INSERT INTO gone_picture VALUES ('{held}')")
        drop_unused_blobs(session)
        assert load_blobs(session, [held, unused]) == {held: b"held"}
