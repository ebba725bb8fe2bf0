-- Roles belong to the cluster, so another OnRecord database may have made them already, or be making them now.
DO $$
DECLARE
  wanted text;
  -- From Postgres 16, switching to a role is a right of its own.
  has_set_option boolean := current_setting('server_version_num')::int >= 160000;
BEGIN
  FOREACH wanted IN ARRAY ARRAY['onrecord_tenant', 'onrecord_signin'] LOOP
    IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = wanted) THEN
      BEGIN
        EXECUTE format('CREATE ROLE %I NOLOGIN', wanted);
      EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL;
      END;
    END IF;
    IF NOT pg_has_role(current_user, wanted, CASE WHEN has_set_option THEN 'SET' ELSE 'MEMBER' END) THEN
      BEGIN
        EXECUTE format('GRANT %I TO %I %s', wanted, current_user, CASE WHEN has_set_option THEN 'WITH SET TRUE' END);
      EXCEPTION WHEN unique_violation THEN NULL;
      END;
    END IF;
  END LOOP;
END $$;
